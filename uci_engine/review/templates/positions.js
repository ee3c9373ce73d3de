// Playing moves that are known to be legal. A line is written as `Nf3:g1f3 O-O:e8h8`, with the rook's square
// for castling. A position has 64 letters from a1 to h8, the side to move, and the move that led to it.
const FILES = "abcdefgh";
const squareAt = (name) => FILES.indexOf(name[0]) + 8 * (name[1] - 1);
const squareName = (square) => FILES[square % 8] + ((square >> 3) + 1);

function positionFrom({ fen, check }) {
  const [ranks, turn, , , , number] = fen.split(" ");
  const letters = ranks.split("/").reverse().join("").replace(/\d/g, (run) => " ".repeat(run));
  return { pieces: [...letters], white: turn === "w", number: Number(number), check, move: null };
}

function afterMove(position, written) {
  const [san, uci] = written.split(":");
  const { white, number } = position;
  const [from, target, promotion] = [squareAt(uci), squareAt(uci.slice(2)), uci.slice(4)];
  const pieces = [...position.pieces];
  const [piece, standing] = [pieces[from], pieces[target]];
  const rank = from - (from % 8);
  let to = target;
  pieces[from] = pieces[target] = " ";
  if (san.startsWith("O-O")) {
    to = rank + (target > from ? 6 : 2);
    pieces[rank + (target > from ? 5 : 3)] = standing;
  } else if (piece.toLowerCase() === "p" && standing === " ") {
    pieces[rank + (target % 8)] = " "; // en passant; after a straight move this is the square it left
  }
  pieces[to] = (white ? promotion.toUpperCase() : promotion) || piece;
  const move = { san, from, to, target, piece, promotion, white, number };
  return { pieces, white: !white, number: number + !white, check: /[+#]$/.test(san), move };
}

function positionsAlong(position, line) {
  return (line ? line.split(" ") : []).map((written) => (position = afterMove(position, written)));
}

function moveText(move, withNumber = true) {
  return (move.white ? `${move.number}. ` : withNumber ? `${move.number}... ` : "") + move.san;
}

function lineButtons(positions, onClick) {
  return positions.map(({ move }, index) => button(moveText(move, index === 0), () => onClick(index), "move"));
}
