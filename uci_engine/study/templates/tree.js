const { nodes, runs, pieces } = data;
const ROW = 96, BOX_HEIGHT = 26, CHARACTER = 7.5, MARGIN = 40, PLAY_MS = 700;

const longest = (texts) => Math.max(0, ...texts.map((text) => text.length));
const boxWidth = Math.max(30, 10 + CHARACTER * longest(nodes.map((node) => node.value)));

// Leaves stand side by side, and a parent above the middle of its children. Returns the size of the drawing.
function layOut() {
  nodes.forEach((node) => (node.children = []));
  nodes.forEach((node) => node.parent === null || nodes[node.parent].children.push(node));
  const leaves = nodes.filter((node) => !node.children.length);
  const boundsWidth = 6.2 * longest(runs.flatMap((run) => run.steps.map((step) => step.bounds)));
  const labelWidth = 6.5 * longest(leaves.map((leaf) => leaf.label));
  const roomy = Math.min(80, 760 / leaves.length);
  let x = MARGIN;
  for (const leaf of leaves) {
    const family = nodes[leaf.parent].children;
    const column = Math.max(boxWidth + 4, labelWidth + 4, boundsWidth / family.length, roomy);
    leaf.x = x + column / 2;
    x += column + (leaf === family.at(-1) && leaf !== leaves.at(-1) ? 6 : 0);
  }
  for (const node of [...nodes].reverse()) {
    node.y = 20 + node.ply * ROW;
    node.x ??= (node.children[0].x + node.children.at(-1).x) / 2;
  }
  return { width: x + MARGIN, height: Math.max(...nodes.map((node) => node.y)) + 26 };
}

function add(parent, name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function drawTree(svg, size, room, hasBounds) {
  // A tree that nearly fits is shrunk; a wider one scrolls.
  const scale = size.width > room && size.width < 1.4 * room ? room / size.width : 1;
  svg.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
  svg.setAttribute("width", Math.floor(size.width * scale));
  const edges = add(svg, "g", {});
  return nodes.map((node) => {
    const parent = nodes[node.parent], half = BOX_HEIGHT / 2;
    const below = half + (hasBounds ? 21 : 0), above = half + (node.label ? 17 : 0);
    const edge = parent && add(edges, "line", { x1: parent.x, y1: parent.y + below, x2: node.x, y2: node.y - above });
    const kind = !node.children.length ? "leaf" : node.ply % 2 ? "min" : "max";
    const group = add(svg, "g", { class: `node ${kind}`, transform: `translate(${node.x} ${node.y})` });
    const width = kind === "leaf" ? boxWidth : boxWidth + 10;
    add(group, "rect", { x: -width / 2, y: -half, width, height: BOX_HEIGHT, rx: kind === "min" ? half : 3 });
    add(group, "text", { class: "move", y: -half - 5 }, node.label);
    const value = add(group, "text", { class: "value", y: 4.5 });
    const bounds = add(group, "text", { class: "bounds", y: half + 15 });
    return { edge, group, value, bounds };
  });
}

function drawBoard(board, fen) {
  const squares = fen.replace(/\d/g, (count) => ".".repeat(count)).replaceAll("/", "");
  board.innerHTML = [...squares]
    .map((piece, i) => `<div class="${(i + (i >> 3)) % 2 ? "dark" : ""}">${pieces[piece] ?? ""}</div>`)
    .join("");
}

// What is known of each node once the first steps have been taken.
function replay(steps) {
  const states = nodes.map((node) => ({ value: node.value, bounds: "", seen: false, cut: false, active: false }));
  for (const step of steps) {
    Object.assign(states[step.node], { value: step.value, bounds: step.bounds, seen: true });
    step.cut.forEach((child) => (states[child].cut = true));
  }
  nodes.forEach((node, i) => (states[i].cut ||= node.parent !== null && states[node.parent].cut));
  for (let i = steps.at(-1).node; i !== null; i = nodes[i].parent) states[i].active = true;
  return states;
}

function setUp(section, run, size) {
  const part = (selector) => section.querySelector(selector);
  const slider = part("input"), scroller = part(".scroller"), last = run.steps.length - 1;
  const drawn = drawTree(part(".tree"), size, scroller.clientWidth, run.steps[0].bounds !== "");
  let current = 0, timer = null;

  function show(index) {
    current = slider.value = Math.max(0, Math.min(last, index));
    const steps = run.steps.slice(0, current + 1), step = steps.at(-1), states = replay(steps);
    drawn.forEach(({ edge, group, value, bounds }, i) => {
      for (const mark of ["seen", "cut", "active"]) {
        group.classList.toggle(mark, states[i][mark]);
        edge?.classList.toggle(mark, states[i][mark]);
      }
      group.classList.toggle("current", i === step.node);
      if (value.textContent !== states[i].value) value.textContent = states[i].value;
      if (bounds.textContent !== states[i].bounds) bounds.textContent = states[i].bounds;
    });
    const count = (mark) => states.filter((state) => state[mark]).length;
    const leaves = steps.filter((taken) => taken.leaf).length;
    part(".counts").textContent =
      `Step ${current + 1} of ${last + 1} · nodes visited: ${count("seen")} · leaves: ${leaves} · nodes cut: ${count("cut")}`;
    part(".narration").textContent = step.text;
    part(".first").disabled = part(".back").disabled = current === 0;
    part(".next").disabled = part(".last").disabled = current === last;
    if (part(".board")) drawBoard(part(".board"), nodes[step.node].fen);
    const x = (nodes[step.node].x * part(".tree").clientWidth) / size.width;
    if (x < scroller.scrollLeft + MARGIN || x > scroller.scrollLeft + scroller.clientWidth - MARGIN) {
      scroller.scrollLeft = x - scroller.clientWidth / 2;
    }
    if (current === last) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    part(".play").textContent = "Play";
  }

  function play() {
    if (current === last) show(0);
    timer = setInterval(() => show(current + 1), PLAY_MS);
    part(".play").textContent = "Pause";
  }

  const jump = (index) => (pause(), show(index));
  part(".first").onclick = () => jump(0);
  part(".back").onclick = () => jump(current - 1);
  part(".next").onclick = () => jump(current + 1);
  part(".last").onclick = () => jump(last);
  part(".play").onclick = () => (timer === null ? play() : pause());
  slider.oninput = () => jump(Number(slider.value));
  const stepBy = (direction) => jump(current + direction);
  steered ??= stepBy;
  for (const use of ["pointerdown", "focusin"]) section.addEventListener(use, () => (steered = stepBy));
  show(0);
}

// The arrow keys step the search that was used last, even when nothing has the focus.
let steered = null;
document.onkeydown = (event) => {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (direction && !event.altKey && !event.metaKey && event.target.type !== "range") {
    event.preventDefault();
    steered(direction);
  }
};

const size = layOut();
document.querySelectorAll(".run").forEach((section, i) => setUp(section, runs[i], size));
