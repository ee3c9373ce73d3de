// Stepping through the searches, by button, slider, key and address.
const PLAY_MS = 700;

// What is known of each node once the first steps have been taken.
function replay(steps) {
  const states = nodes.map((node) => ({ value: node.value, bounds: "", seen: false, cut: false }));
  for (const step of steps) {
    Object.assign(states[step.node], { value: step.value, bounds: step.bounds, seen: true });
    step.cut.forEach((child) => (states[child].cut = true));
  }
  nodes.forEach((node, i) => (states[i].cut ||= node.parent !== null && states[node.parent].cut));
  pathTo(steps.at(-1).node).forEach((node) => (states[node.id].active = true));
  states[steps.at(-1).node].current = true;
  return states;
}

function setUp(section, run) {
  const part = (selector) => section.querySelector(selector);
  const slider = part("input"), scroller = part(".scroller"), last = run.steps.length - 1;
  let current = 0, timer = null;

  function show(index) {
    current = slider.value = Math.max(0, Math.min(last, index));
    const steps = run.steps.slice(0, current + 1), step = steps.at(-1), states = replay(steps);
    const count = (mark) => states.filter((state) => state[mark]).length;
    const leavesSeen = steps.filter((taken) => taken.leaf).length;
    part(".counts").textContent =
      `Step ${current + 1} of ${last + 1} · nodes visited: ${count("seen")} · leaves: ${leavesSeen} · nodes cut: ${count("cut")}`;
    part(".narration").textContent = step.text;
    // Not `disabled`, which would take the focus away from a reader who uses the keyboard.
    for (const name of ["first", "back"]) part(`.${name}`).setAttribute("aria-disabled", current === 0);
    for (const name of ["next", "last"]) part(`.${name}`).setAttribute("aria-disabled", current === last);
    draw(nodes[step.node], states);
    if (current === last) pause();
  }

  function draw(node, states) {
    const room = scroller.clientWidth, whole = wholeTree(room);
    drawTree(part(".tree"), whole ?? currentLine(room, node.id, states), states, run.steps[0].bounds !== "");
    part(".overview").hidden = whole !== null;
    if (!whole) drawMap(part(".map"), states);
    if (part(".position")) drawBoard(part(".position"), node);
    scroller.scrollTop = (rowOf(node) / treeHeight) * scroller.scrollHeight - scroller.clientHeight / 2;
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    part(".play").textContent = "Play";
  }

  function play() {
    if (current === last) show(0);
    timer = setInterval(() => (show(current + 1), writeAddress()), PLAY_MS);
    part(".play").textContent = "Pause";
  }

  const jump = (index) => (pause(), show(index));
  part(".first").onclick = () => jump(0);
  part(".back").onclick = () => jump(current - 1);
  part(".next").onclick = () => jump(current + 1);
  part(".last").onclick = () => jump(last);
  part(".play").onclick = () => (timer === null ? play() : pause());
  slider.oninput = () => jump(Number(slider.value));
  part(".tree").onclick = (event) => {
    const id = Number(event.target.closest(".node")?.dataset.node);
    const index = run.steps.findIndex((step) => step.node === id);
    if (index >= 0) jump(index);
  };
  return { section, jump, step: () => current, redraw: () => show(current) };
}

const viewers = [...document.querySelectorAll(".run")].map((section, i) => setUp(section, runs[i]));

// The address holds each search's step, so that a reload, Back and a bookmark all find their place.
function writeAddress() {
  const steps = viewers.filter((viewer) => viewer.step()).map((viewer) => [viewer.section.id, viewer.step() + 1]);
  const place = String(new URLSearchParams(steps));
  if (place !== location.hash.slice(1)) history.replaceState(null, "", place ? `#${place}` : location.pathname);
}

function readAddress() {
  const steps = new URLSearchParams(location.hash.slice(1));
  viewers.forEach((viewer) => viewer.jump((parseInt(steps.get(viewer.section.id)) || 1) - 1));
}

// The arrow keys step the search that is most in view, or one that was used since the page last scrolled.
let used = null;

function steered() {
  if (used?.scrollY === scrollY) return used.viewer;
  const merit = ({ section }) => {
    const { top, bottom, height } = section.getBoundingClientRect();
    const share = (Math.min(bottom, innerHeight) - Math.max(top, 0)) / Math.min(height, innerHeight);
    return share - Math.abs(top + bottom - innerHeight) / (100 * innerHeight); // of two in full view, the more central
  };
  return viewers.reduce((best, viewer) => (merit(viewer) > merit(best) ? viewer : best));
}

function markSteered() {
  const chosen = steered();
  viewers.forEach((viewer) => viewer.section.classList.toggle("steered", viewer === chosen));
}

for (const viewer of viewers) {
  const use = () => ((used = { viewer, scrollY }), markSteered());
  for (const type of ["click", "focusin"]) viewer.section.addEventListener(type, use);
  viewer.section.addEventListener("keyup", (event) => event.key === "Tab" && use()); // Tab scrolls after `focusin`
}
addEventListener("keydown", (event) => {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (direction && !event.altKey && !event.metaKey && !event.ctrlKey) {
    event.preventDefault();
    const viewer = steered();
    viewer.jump(viewer.step() + direction);
  }
});
// Not on every step: browsers limit how often the address may change, and a held key or a drag would pass that.
for (const type of ["click", "change", "keyup"]) addEventListener(type, writeAddress);
for (const type of ["pageshow", "hashchange"]) addEventListener(type, readAddress);
addEventListener("scroll", markSteered);
addEventListener("resize", () => (viewers.forEach((viewer) => viewer.redraw()), markSteered()));
readAddress();
markSteered();
