const board = new Chessboard(byId("position"));
const root = positionFrom(start);

// `line` is null in the position itself. `term` is the chosen row of the table, and `hovered` overrules it.
const view = { line: null, step: 0, term: null, hovered: null };
let lastLine = lines[0];

lines.forEach((line, index) => {
  line.positions = positionsAlong(positionFrom(line.start), line.moves);
  line.buttons = lineButtons(line.positions, (step) => showLine(line, step));
  document.querySelectorAll(".line")[index].append(...line.buttons);
});

function squaresOf(row) {
  return [...row.querySelectorAll(".squares")].flatMap((cell) => cell.textContent.match(/\w\d/g) ?? []).map(squareAt);
}

function show(change) {
  const { line, step, term, hovered } = Object.assign(view, change);
  const row = hovered ?? term;
  if (row) board.draw(root, { lit: squaresOf(row) });
  else if (line) board.draw(line.positions[step]);
  else board.draw(root, { arrows: lines.map(({ positions, kind }) => [positions[0].move, kind]) });
  board.svg.classList.toggle("in-variation", Boolean(line && !row));
  for (const other of document.querySelectorAll(".term")) other.classList.toggle("chosen", other === term);
  for (const other of lines) markCurrent(other.buttons, other === line ? other.buttons[step] : null);
  if (!lines.length) return;
  byId("caption").textContent = line
    ? `The board shows the position after ${moveText(line.positions[step].move)}.`
    : "Pick a move to see it on the board.";
}

function showLine(line, step) {
  lastLine = line ?? lastLine;
  const isInLine = line && step >= 0;
  show({ line: isInLine ? line : null, step: isInLine ? Math.min(step, line.positions.length - 1) : 0, term: null, hovered: null });
}

function stepBy(steps) {
  showLine(lastLine, (view.line ? view.step : -1) + steps);
}

function nextLine() {
  if (!lines.length) return;
  showLine(lines[(lines.indexOf(view.line) + 1) % lines.length], 0);
  view.line.buttons[0].focus({ preventScroll: true });
}

function flip() {
  board.flipped = !board.flipped;
  show({});
}

bindControls([
  ["first", "Home", () => showLine(null)],
  ["back", "ArrowLeft", () => stepBy(-1)],
  ["forward", "ArrowRight", () => stepBy(1)],
  ["last", "End", () => stepBy(Infinity)],
  ["next-line", "v", nextLine],
  [null, "Escape", () => showLine(null)],
  ["flip", "f", flip],
]);

for (const row of document.querySelectorAll(".term")) {
  row.onclick = row.onfocus = () => show({ line: null, term: row, hovered: null });
  row.onpointerenter = (event) => event.pointerType === "mouse" && show({ hovered: row });
  row.onpointerleave = () => show({ hovered: null });
}
byId("next-line").disabled = lines.length < 2;
board.flipped = !root.white;
show({});
