const GLYPHS = { best: "✓", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

const board = new Chessboard(byId("board"));
const moveInput = new MoveInput(board, byId("promotion"), showAttempt);
const graph = new ChancesGraph(byId("graph"), pick);
let view = {};

const lastPly = () => view.game.steps.length - 1;
const gameName = ({ players, result }) => `${players[0].name} \u2013 ${players[1].name}${result === "*" ? "" : `, ${result}`}`;
const usesTouch = () => matchMedia("(pointer: coarse)").matches;

// The marked move that a move on the board would take the place of, if any.
function plyOnOffer() {
  if (view.line) return null;
  const ply = view.trying ? view.ply : view.ply + 1;
  return view.game.steps[ply]?.attempts && (view.trying || !view.game.steps[view.ply].mark) ? ply : null;
}

function drawGame() {
  const { game } = view;
  document.querySelector("h1").textContent = gameName(game);
  byId("games").selectedIndex = games.indexOf(game);
  byId("about").textContent = game.about;
  byId("next-mark").disabled = !game.steps.some((step) => step.mark);
  byId("players").tBodies[0].replaceChildren(
    ...game.players.map((player) => {
      const row = element("tr");
      const figures = [player.accuracy, ...player.marks].map((figure) => element("td", figure, "number"));
      row.append(element("th", player.name), ...figures);
      return row;
    }),
  );
  const buttons = lineButtons(positionsOf(game).slice(1), (index) => pick(index + 1));
  buttons.forEach((move, index) => {
    const { mark, glyph } = game.steps[index + 1];
    if (mark) move.classList.add(mark);
    if (mark) move.textContent += glyph;
  });
  byId("moves").replaceChildren(...buttons);
}

function drawBoard() {
  const step = view.game.steps[view.ply];
  const position = shownPosition(view);
  const marks = { arrows: [], badge: null };
  if (!view.trying && !view.line) {
    marks.arrows = linePositions(view, "better").slice(0, 1).map(({ move }) => [move, "best"]);
    marks.badge = step.mark && [step.glyph, step.mark];
  } else if (view.line === "attempt" && view.step === 0) {
    const { grade } = view.attempt;
    marks.arrows = linePositions(view, "attempt").slice(1, 2).map(({ move }) => [move, "threat"]);
    marks.badge = GLYPHS[grade] && [GLYPHS[grade], grade];
  }
  board.flipped = view.flipped;
  board.draw(position, marks);
  board.svg.classList.toggle("in-variation", view.line !== null);
  const attempts = view.game.steps[plyOnOffer()]?.attempts ?? [];
  moveInput.offer(attempts.map((attempt) => ({ ...positionsAlong(position, attempt.line)[0].move, attempt })));
}

function drawMoveList() {
  const list = byId("moves");
  const current = list.children[view.ply - 1];
  markCurrent([...list.children], current);
  list.classList.toggle("left", view.trying || view.line !== null);
  if (!current) return list.scrollTo(0, 0);
  // A move that is in view stays where it is, under the pointer.
  const [box, frame] = [current.getBoundingClientRect(), list.getBoundingClientRect()];
  const isInView = box.top >= frame.top && box.bottom <= frame.bottom && box.left >= frame.left && box.right <= frame.right;
  if (!isInView) list.scrollTo(current.offsetLeft - (frame.width - box.width) / 2, current.offsetTop - frame.height / 2);
}

function focusPlace() {
  const inNote = view.trying || view.line;
  const field = usesTouch() ? null : byId("typed");
  const place = field ?? byId(inNote ? "note" : "moves").querySelector(".current") ?? byId("note");
  place.focus({ preventScroll: true });
}

function draw(next) {
  const [note, before] = [byId("note"), view];
  const needsFocus = [note, byId("promotion")].some((part) => part.contains(document.activeElement));
  view = next;
  if (view.game !== before.game) drawGame();
  const { kind, nodes } = noteOf(view);
  note.className = kind;
  note.replaceChildren(...nodes.filter(Boolean));
  note.parentElement.classList.toggle("trying", view.trying);
  drawBoard();
  drawMoveList();
  graph.draw(view.game.steps, view.ply);
  if (needsFocus) focusPlace();
}

function show(change, isNewEntry = false) {
  draw({ ...view, ...change });
  saveAddress(view, isNewEntry);
}

// For a change of state that the note explains, which must then be seen and have the focus.
function showWithNote(change) {
  show(change);
  focusPlace();
  byId("note").scrollIntoView({ block: "nearest" });
}

function goTo(ply) {
  show({ ...IN_GAME, ply: clamp(ply, 0, lastPly()) });
}

// On a low screen, the page's heading may have pushed the board out of view.
function pick(ply) {
  goTo(ply);
  const { top, bottom } = board.svg.getBoundingClientRect();
  if (bottom > innerHeight) scrollBy(0, Math.min(top, bottom - innerHeight));
}

function stepBy(steps) {
  if (!view.line) return goTo(view.ply + steps - (view.trying && steps > 0));
  const step = Math.min(view.step + steps, linePositions(view, view.line).length - 1);
  if (step >= 0) show({ step });
  else if (view.trying) tryAgain();
  else goTo(view.line === "better" ? view.ply - 1 : view.ply);
}

function goToEnd(direction) {
  if (view.line) show({ step: direction < 0 ? 0 : linePositions(view, view.line).length - 1 });
  else goTo(direction < 0 ? 0 : lastPly());
}

function enter(line) {
  if (view.game.steps[view.ply][line] && !(view.trying && line === "refutation")) showWithNote({ line, step: 0 });
}

function leave() {
  if (!view.trying && !view.line) return;
  show(IN_GAME);
  focusPlace();
}

const markedPlies = () => view.game.steps.flatMap((step, ply) => (step.mark ? [ply] : []));

// In one player's games, only that player's marks are tried in turn.
function marksToTry() {
  const { side, steps } = view.game;
  const isOwn = (ply) => !side || positionsOf(view.game)[ply].move.white === (side === "white");
  return markedPlies().filter((ply) => steps[ply].attempts && isOwn(ply));
}

function nextOf(plies, direction) {
  const ordered = direction < 0 ? [...plies].reverse() : plies;
  return ordered.find((ply) => (ply - view.ply) * direction > 0) ?? ordered[0];
}

function jumpToMark(direction) {
  if (view.trying) tryAt(nextOf(marksToTry(), direction));
  else goTo(nextOf(markedPlies(), direction) ?? view.ply);
}

function tryAt(ply) {
  if (ply) showWithNote({ ...IN_GAME, ply, trying: true });
}

function tryAgain() {
  tryAt([view.ply, view.ply + 1].find((ply) => view.game.steps[ply]?.attempts) ?? nextOf(marksToTry(), 1));
}

function showAttempt({ attempt }) {
  showWithNote({ ply: plyOnOffer(), trying: true, attempt, line: "attempt", step: 0 });
}

function openGame(index) {
  if (games[index]) show(viewAt(games[index]), true);
}

bindControls([
  ["first", "Home", () => goToEnd(-1)],
  ["back", "ArrowLeft", () => stepBy(-1)],
  ["forward", "ArrowRight", () => stepBy(1)],
  ["last", "End", () => goToEnd(1)],
  ["next-mark", "ArrowDown", () => jumpToMark(1)],
  [null, "ArrowUp", () => jumpToMark(-1)],
  ["flip", "f", () => show({ flipped: !view.flipped })],
  [null, "t", tryAgain],
  [null, "v", () => enter("better")],
  [null, "r", () => enter("refutation")],
  [null, "Escape", leave],
  [null, "n", () => openGame(games.indexOf(view.game) + 1)],
  [null, "p", () => openGame(games.indexOf(view.game) - 1)],
]);

// The first click of a double click may move what is under the pointer.
for (const id of ["moves", "note"]) {
  byId(id).addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
}

games.forEach((game, index) => {
  byId("games").append(element("option", `${index + 1}. ${[game.occasion, gameName(game)].filter(Boolean).join(": ")}`));
});
byId("games").onchange = (event) => openGame(event.target.selectedIndex);

for (const link of document.querySelectorAll("#practice a")) {
  const place = { ...viewAt(games[link.dataset.game], Number(link.dataset.ply)), trying: true };
  place.flipped = !positionsOf(place.game)[place.ply].move.white;
  link.href = addressOf(place);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    saveAddress(place, true); // before the scroll, so that Back returns to this list
    scrollTo(0, 0);
    showWithNote(place);
  };
}
byId("to-practice")?.addEventListener("click", () => {
  byId("practice").focus({ preventScroll: true });
  scrollBy(0, byId("practice").getBoundingClientRect().top);
});

function followAddress() {
  clearTimeout(addressTimer);
  draw(viewFrom(location.hash));
  if (view.trying || view.line) focusPlace();
}

onhashchange = followAddress;
followAddress();
