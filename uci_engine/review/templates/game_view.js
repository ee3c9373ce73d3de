// Where the reader is, and its address, such as `#game=3&move=12b&side=black&line=better&step=2`.
//   ply      the game's move that is selected, from 1; 0 is the start
//   trying   whether that move is being tried again, and `attempt`, the entry of the move that was tried
//   line     null in the game itself, else "better", "refutation" or "attempt"; `step` is the place in it
const IN_GAME = { trying: false, attempt: null, line: null, step: 0 };

function positionsOf(game) {
  const start = positionFrom(game.start);
  return (game.positions ??= [start, ...positionsAlong(start, game.line)]);
}

function viewAt(game, ply = 0) {
  return { ...IN_GAME, game, ply, flipped: game.side === "black" };
}

function linePositions({ game, ply, attempt }, line) {
  const written = line === "attempt" ? attempt?.line : game.steps[ply][line];
  return positionsAlong(positionsOf(game)[line === "refutation" ? ply : ply - 1], written);
}

function shownPosition(view) {
  if (view.line) return linePositions(view, view.line)[view.step];
  return positionsOf(view.game)[view.trying ? view.ply - 1 : view.ply];
}

const moveKey = ({ move }) => (move ? move.number + (move.white ? "w" : "b") : "0");
const attemptKey = (attempt) => attempt.line.split(" ")[0].split(":")[1];

function addressOf(view) {
  const fields = {
    game: games.indexOf(view.game) + 1,
    move: moveKey(positionsOf(view.game)[view.ply]),
    side: view.flipped ? "black" : "white",
    ...(view.trying && { try: view.attempt ? attemptKey(view.attempt) : "again" }),
    ...(view.line && { line: view.line, step: view.step + 1 }),
  };
  return `#${new URLSearchParams(fields)}`;
}

// Whatever part of an address does not fit the games is passed over.
function viewFrom(address) {
  const fields = new URLSearchParams(address.slice(1));
  const game = games[Number(fields.get("game")) - 1] ?? games[0];
  const move = (fields.get("move") ?? "").replace(/\d$/, "$&w");
  const view = viewAt(game, Math.max(0, positionsOf(game).map(moveKey).indexOf(move)));
  const { attempts } = game.steps[view.ply];
  if (fields.has("side")) view.flipped = fields.get("side") === "black";
  if (attempts && fields.has("try")) {
    view.trying = true;
    view.attempt = attempts.find((attempt) => attemptKey(attempt) === fields.get("try")) ?? null;
  }
  const line = ["better", "refutation", "attempt"].find((name) => name === fields.get("line"));
  const length = line ? linePositions(view, line).length : 0;
  if (length) return { ...view, line, step: clamp(parseInt(fields.get("step")) || 1, 1, length) - 1 };
  return { ...view, attempt: null };
}

let addressTimer;

// Browsers refuse or drop changes that come as fast as a held key, so the last one is checked again.
function saveAddress(view, isNewEntry) {
  const address = addressOf(view);
  clearTimeout(addressTimer);
  if (location.hash === address) return;
  try {
    history[isNewEntry ? "pushState" : "replaceState"](null, "", address);
  } catch {}
  if (location.hash !== address) addressTimer = setTimeout(() => saveAddress(view, false), 500);
}
