// Text from the games reaches the page only through textContent.
const SQUARE = 45;
const GRAPH = { width: innerWidth < 600 ? 360 : 1000, height: 120, margin: 6 };
const PIECE_NAMES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

// `branch` is the place in the better line of the current move, or null in the game itself.
const view = { game: games[0], ply: 0, branch: null, flipped: false };

const byId = (id) => document.getElementById(id);
const lastPly = () => view.game.steps.length - 1;

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function shape(parent, tag, attributes, text = "") {
  const node = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

function moveText(step, withNumber) {
  const number = step.white ? `${step.number}. ` : withNumber ? `${step.number}... ` : "";
  return number + step.san + (step.glyph ?? "");
}

function moveButton(step, withNumber, onClick) {
  const button = element("button", moveText(step, withNumber), `move ${step.mark ?? ""}`);
  button.onclick = onClick;
  return button;
}

function corner(square) {
  const shown = view.flipped ? 63 - square : square;
  return { x: (shown % 8) * SQUARE, y: (7 - (shown >> 3)) * SQUARE };
}

function drawArrow(board, [from, to]) {
  const [tail, head] = [corner(from), corner(to)];
  const length = Math.hypot(head.x - tail.x, head.y - tail.y) - 4;
  const angle = (Math.atan2(head.y - tail.y, head.x - tail.x) * 180) / Math.PI;
  shape(board, "path", {
    class: "arrow",
    d: `M8 -4 H${length - 17} V-11 L${length} 0 L${length - 17} 11 V4 H8 Z`,
    transform: `translate(${tail.x + SQUARE / 2} ${tail.y + SQUARE / 2}) rotate(${angle})`,
  });
}

function drawBoard(step) {
  const board = byId("board");
  const fill = (square, kind) => shape(board, "rect", { ...corner(square), width: SQUARE, height: SQUARE, class: kind });
  board.replaceChildren();
  for (let square = 0; square < 64; square++) {
    const { x, y } = corner(square);
    fill(square, (square + (square >> 3)) % 2 ? "light" : "dark");
    if (x === 0) shape(board, "text", { x: 1.5, y: y + 8, class: "coordinate" }, (square >> 3) + 1);
    if (y === 7 * SQUARE) shape(board, "text", { x: x + 39, y: y + 43, class: "coordinate" }, "abcdefgh"[square % 8]);
  }
  for (const square of step.squares ?? []) fill(square, "moved");
  if (step.check !== null) fill(step.check, "check");

  const letters = step.pieces.split("/").reverse().join("").replace(/\d/g, (run) => " ".repeat(run));
  [...letters].forEach((letter, square) => {
    const name = PIECE_NAMES[letter.toLowerCase()];
    if (!name) return;
    const color = letter === letter.toLowerCase() ? "black" : "white";
    shape(board, "use", { href: `#${color}-${name}`, ...corner(square) });
  });

  if (step.better?.length) drawArrow(board, step.better[0].squares);
  if (step.mark) {
    const { x, y } = corner(step.squares[1]);
    shape(board, "circle", { cx: x + 36, cy: y + 9, r: 8.5, class: `badge ${step.mark}` });
    shape(board, "text", { x: x + 36, y: y + 12.5, class: "glyph" }, step.glyph);
  }
}

function graphX(ply) {
  return GRAPH.margin + ((GRAPH.width - 2 * GRAPH.margin) * ply) / Math.max(1, lastPly());
}

function drawGraph() {
  const graph = byId("graph");
  const { width, height, margin } = GRAPH;
  const steps = view.game.steps;
  const y = (step) => margin + (height - 2 * margin) * (1 - step.chances);
  const outline = steps.map((step, ply) => `${graphX(ply)},${y(step)}`).join(" ");
  graph.setAttribute("viewBox", `0 0 ${width} ${height}`);
  graph.replaceChildren();
  shape(graph, "polygon", {
    class: "area",
    points: `0,${height} 0,${y(steps[0])} ${outline} ${width},${y(steps.at(-1))} ${width},${height}`,
  });
  shape(graph, "line", { class: "level", x1: 0, x2: width, y1: height / 2, y2: height / 2 });
  shape(graph, "line", { class: "cursor", y1: 0, y2: height });
  steps.forEach((step, ply) => {
    if (step.mark) shape(graph, "circle", { cx: graphX(ply), cy: y(step), r: 5, class: step.mark });
  });
}

function drawNote(step) {
  const note = byId("note");
  const heading = element("h2");
  heading.append(element("span", view.ply ? moveText(step, true) : "Start"), element("span", step.score));
  note.className = step.mark ?? "";
  note.replaceChildren(heading);
  if (step.remark) note.append(element("p", step.remark));
  if (step.better?.length) {
    const line = element("p", `Better (${step.betterScore}): `);
    step.better.forEach((move, index) => {
      const button = line.appendChild(moveButton(move, index === 0, () => show(view.ply, index)));
      button.classList.toggle("current", index === view.branch);
    });
    note.append(line);
  }
  if (step.comment) note.append(element("p", step.comment, "muted"));
}

function show(ply, branch = null) {
  Object.assign(view, { ply: Math.max(0, Math.min(lastPly(), ply)), branch });
  const step = view.game.steps[view.ply];
  drawBoard(branch === null ? step : step.better[branch]);
  drawNote(step);
  byId("graph").querySelector(".cursor").setAttribute("transform", `translate(${graphX(view.ply)} 0)`);

  const list = byId("moves");
  list.querySelector(".current")?.classList.remove("current");
  const current = list.querySelectorAll(".move")[view.ply - 1];
  current?.classList.add("current");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  byId("next-mark").disabled = !view.game.steps.some((other) => other.mark);
}

function move(steps) {
  if (view.branch === null) return show(view.ply + steps);
  const branch = Math.min(view.branch + steps, view.game.steps[view.ply].better.length - 1);
  return branch < 0 ? show(view.ply - 1) : show(view.ply, branch);
}

function jumpToMark(direction) {
  const marked = view.game.steps.flatMap((step, ply) => (step.mark ? [ply] : []));
  if (direction < 0) marked.reverse();
  show(marked.find((ply) => (ply - view.ply) * direction > 0) ?? marked[0] ?? view.ply);
}

function flip() {
  view.flipped = !view.flipped;
  show(view.ply, view.branch);
}

function gameName(game) {
  return `${game.players[0].name} \u2013 ${game.players[1].name}, ${game.result}`;
}

function openGame(index) {
  const game = (view.game = games[index]);
  document.querySelector("h1").textContent = gameName(game);
  byId("about").textContent = game.about;
  byId("players").tBodies[0].replaceChildren(
    ...game.players.map((player) => {
      const row = element("tr");
      const figures = [player.accuracy, ...player.marks].map((figure) => element("td", figure, "number"));
      row.append(element("th", player.name), ...figures);
      return row;
    }),
  );
  const buttons = game.steps.slice(1).map((step, index) => moveButton(step, index === 0, () => show(index + 1)));
  byId("moves").replaceChildren(...buttons);
  drawGraph();
  show(0);
}

const controls = [
  ["first", "Home", () => show(0)],
  ["back", "ArrowLeft", () => move(-1)],
  ["forward", "ArrowRight", () => move(1)],
  ["last", "End", () => show(lastPly())],
  ["next-mark", "ArrowDown", () => jumpToMark(1)],
  [null, "ArrowUp", () => jumpToMark(-1)],
  ["flip", "f", flip],
];
for (const [id, , action] of controls) if (id) byId(id).onclick = action;

document.onkeydown = (event) => {
  const control = controls.find(([, key]) => key === event.key);
  if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target === byId("games") && !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
  event.preventDefault();
  control[2]();
};

byId("graph").onclick = (event) => {
  const box = byId("graph").getBoundingClientRect();
  const x = ((event.clientX - box.left) / box.width) * GRAPH.width;
  show(Math.round(((x - GRAPH.margin) / (GRAPH.width - 2 * GRAPH.margin)) * lastPly()));
};

games.forEach((game, index) => byId("games").append(element("option", `${index + 1}. ${gameName(game)}`)));
byId("games").onchange = (event) => openGame(event.target.selectedIndex);
openGame(0);
