const SQUARE = 45;
const PIECE_NAMES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

function pieceWords(letter) {
  const kind = letter.toLowerCase();
  return `${letter === kind ? "black" : "white"} ${PIECE_NAMES[kind]}`;
}

const pieceImage = (letter) => `#${pieceWords(letter).replace(" ", "-")}`;

class Chessboard {
  flipped = false;

  constructor(svg) {
    this.svg = svg;
    // The squares are never replaced, so that a finger keeps its hold while the rest is redrawn.
    this.squares = Array.from({ length: 64 }, (_, square) => {
      const shade = (square + (square >> 3)) % 2 ? "light" : "dark";
      return shape(svg, "rect", { width: SQUARE, height: SQUARE, class: shade, "data-square": squareName(square) });
    });
    this.drawing = shape(svg, "g", {});
    this.overlay = shape(svg, "g", {});
  }

  corner(square) {
    const shown = this.flipped ? 63 - square : square;
    return { x: (shown % 8) * SQUARE, y: (7 - (shown >> 3)) * SQUARE };
  }

  // The pointer's place in the board's own units, and the square there if it is on the board.
  under(event) {
    const box = this.svg.getBoundingClientRect();
    const [file, row] = [(8 * (event.clientX - box.left)) / box.width, (8 * (event.clientY - box.top)) / box.height];
    const shown = Math.floor(file) + 8 * (7 - Math.floor(row));
    const isInside = [file, row].every((place) => place >= 0 && place < 8);
    return { x: file * SQUARE, y: row * SQUARE, square: isInside ? (this.flipped ? 63 - shown : shown) : null };
  }

  // An arrow is a move and a class. A badge is a glyph and a class, and sits on the piece that moved.
  draw(position, { arrows = [], lit = [], badge = null } = {}) {
    const { drawing } = this;
    const { move, pieces } = position;
    drawing.replaceChildren();
    this.squares.forEach((rect, square) => {
      const { x, y } = this.corner(square);
      rect.setAttribute("x", x);
      rect.setAttribute("y", y);
    });
    if (move) for (const square of [move.from, move.to]) this.fill(drawing, square, "moved");
    if (position.check) this.fill(drawing, pieces.indexOf(position.white ? "K" : "k"), "check");
    for (const square of lit) this.fill(drawing, square, "lit");

    pieces.forEach((letter, square) => {
      const { x, y } = this.corner(square);
      const [file, rank] = squareName(square);
      if (x === 0) shape(drawing, "text", { x: 1.5, y: y + 9, class: "coordinate" }, rank);
      if (y === 7 * SQUARE) shape(drawing, "text", { x: x + 38.5, y: y + 43, class: "coordinate" }, file);
      if (letter !== " ") shape(drawing, "use", { href: pieceImage(letter), x, y, "data-on": file + rank });
    });
    for (const [arrowMove, kind] of arrows) this.#drawArrow(arrowMove, kind);
    if (badge) this.#drawBadge(move.to, ...badge);

    const men = pieces.flatMap((letter, square) => (letter === " " ? [] : `${pieceWords(letter)} ${squareName(square)}`));
    this.svg.setAttribute("aria-label", `${position.white ? "White" : "Black"} to move: ${men.join(", ")}`);
  }

  fill(layer, square, kind) {
    shape(layer, "rect", { ...this.corner(square), width: SQUARE, height: SQUARE, class: kind });
  }

  #drawArrow({ from, to, target }, kind) {
    const [tail, head] = [this.corner(from), this.corner(to === from ? target : to)];
    const length = Math.hypot(head.x - tail.x, head.y - tail.y) - 4;
    const angle = (Math.atan2(head.y - tail.y, head.x - tail.x) * 180) / Math.PI;
    shape(this.drawing, "path", {
      class: `arrow ${kind}`,
      d: `M8 -4 H${length - 17} V-11 L${length} 0 L${length - 17} 11 V4 H8 Z`,
      transform: `translate(${tail.x + SQUARE / 2} ${tail.y + SQUARE / 2}) rotate(${angle})`,
    });
  }

  #drawBadge(square, glyph, kind) {
    const { x, y } = this.corner(square);
    shape(this.drawing, "circle", { cx: x + 36, cy: y + 9, r: 8.5, class: `badge ${kind}` });
    shape(this.drawing, "text", { x: x + 36, y: y + 12.5, class: "glyph" }, glyph);
  }
}
