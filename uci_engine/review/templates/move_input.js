// Taking the reader's move: by two clicks or taps, a drag, the arrow keys and Enter, or its name.
const CURSOR_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

class MoveInput {
  moves = [];
  selected = null;
  cursor = null;
  held = null;

  constructor(board, chooser, onMove) {
    Object.assign(this, { board, chooser, onMove });
    board.svg.onpointerdown = (event) => this.#press(event);
    board.svg.onpointermove = (event) => this.#drag(event);
    board.svg.onpointerup = (event) => this.#release(board.under(event).square);
    board.svg.onpointercancel = () => this.#release(null);
    board.svg.onkeydown = (event) => this.#key(event);
    chooser.onkeydown = (event) => this.#chooserKey(event);
  }

  // The legal moves of the position that the board shows, or none if it takes no move.
  offer(moves) {
    const { svg } = this.board;
    Object.assign(this, { moves, held: null, cursor: null });
    svg.classList.toggle("takes-moves", moves.length > 0);
    svg.setAttribute("role", moves.length ? "application" : "img");
    svg.setAttribute("tabindex", moves.length ? 0 : -1);
    this.#select(null);
  }

  // Plays a move that is written in SAN or UCI, or returns what is wrong with it.
  type(text) {
    const bare = (name) => name.replace(/^\s*\d+\s*\.+|e\.?p\.?\s*$|[-\sx:=+#!?()]/g, "").replaceAll("0", "O");
    const typed = bare(text);
    const named = (fold) => this.moves.filter((move) => spellings(move).some((name) => fold(bare(name)) === fold(typed)));
    const exact = named(String);
    const found = exact.length ? exact : named((name) => name.toLowerCase());
    if (!found.length) return typed ? `${text.trim()} is not a legal move here.` : "Type a move, such as Nf3 or g1f3.";
    if (found.some((move) => move.from !== found[0].from)) return `Which one: ${found.map((move) => move.san).join(" or ")}?`;
    this.#play(found);
    return null;
  }

  #select(square) {
    const { board } = this;
    this.selected = square;
    this.chooser.hidden = true;
    board.overlay.replaceChildren();
    if (square !== null) board.fill(board.overlay, square, "selected");
    for (const end of new Set(this.moves.flatMap((move) => (move.from === square ? [move.to, move.target] : [])))) {
      const { x, y } = board.corner(end);
      if (end !== square) shape(board.overlay, "circle", { cx: x + SQUARE / 2, cy: y + SQUARE / 2, r: 6, class: "reachable" });
    }
    if (this.cursor !== null) board.fill(board.overlay, this.cursor, "cursor");
  }

  // Castling is made onto the rook, or onto the king's new square unless a plain move goes there too.
  #movesTo(square) {
    const own = this.moves.filter((move) => move.from === this.selected && move.from !== square);
    const direct = own.filter((move) => move.target === square);
    return direct.length ? direct : own.filter((move) => move.to === square);
  }

  #touch(square) {
    const found = this.#movesTo(square);
    if (found.length) this.#play(found);
    else this.#select(square !== this.selected && this.moves.some((move) => move.from === square) ? square : null);
  }

  #play(found) {
    if (found.length === 1) return this.onMove(found[0]);
    const choices = [..."qrbn"].map((kind) => {
      const move = found.find((other) => other.promotion === kind);
      const choice = element("button");
      const image = document.createElementNS(this.board.svg.namespaceURI, "svg");
      image.setAttribute("viewBox", `0 0 ${SQUARE} ${SQUARE}`);
      shape(image, "use", { href: pieceImage(move.white ? kind.toUpperCase() : kind) });
      choice.setAttribute("aria-label", PIECE_NAMES[kind]);
      choice.append(image);
      // The tap that opened the chooser ends in a click on whatever is under the finger by then.
      choice.onclick = (event) => (event.detail === 0 || choice.wasPressed) && this.onMove(move);
      choice.onpointerdown = () => (choice.wasPressed = true);
      return choice;
    });
    this.chooser.replaceChildren(...choices);
    this.chooser.hidden = false;
    choices[0].focus({ preventScroll: true });
  }

  #press(event) {
    if (!this.moves.length || event.button !== 0) return;
    event.preventDefault();
    this.cursor = null;
    this.#touch(this.board.under(event).square);
    if (this.selected === null || !this.chooser.hidden) return;
    this.held = this.board.drawing.querySelector(`[data-on=${squareName(this.selected)}]`);
    this.board.drawing.append(this.held);
    this.board.svg.setPointerCapture(event.pointerId);
  }

  #drag(event) {
    if (!this.held) return;
    const [{ x, y }, home] = [this.board.under(event), this.board.corner(this.selected)];
    this.held.setAttribute("transform", `translate(${x - home.x - SQUARE / 2} ${y - home.y - SQUARE / 2})`);
  }

  #release(square) {
    if (!this.held) return;
    this.held.removeAttribute("transform");
    this.held = null;
    const found = this.#movesTo(square);
    if (found.length) this.#play(found);
  }

  #key(event) {
    if (!this.moves.length || event.altKey) return;
    const step = CURSOR_STEPS[event.key]?.map((amount) => (this.board.flipped ? -amount : amount));
    const isPick = ["Enter", " "].includes(event.key);
    if (event.key === "Escape" && this.selected !== null) this.#select(null);
    else if (!step && !isPick) return;
    else if (this.cursor === null) this.#point(this.moves[0].from);
    else if (isPick) this.#touch(this.cursor);
    else this.#point(clamp((this.cursor % 8) + step[0], 0, 7) + 8 * clamp((this.cursor >> 3) + step[1], 0, 7));
    event.preventDefault();
  }

  #point(square) {
    this.cursor = square;
    this.#select(this.selected);
    byId("announcer").textContent = squareName(square);
  }

  #chooserKey(event) {
    const choices = [...this.chooser.children];
    const step = CURSOR_STEPS[event.key];
    if (step) choices.at((choices.indexOf(event.target) + step[0] - step[1]) % choices.length).focus();
    else if (event.key === "Escape") {
      this.#select(null);
      this.board.svg.focus({ preventScroll: true });
    } else return;
    event.preventDefault();
  }
}

function spellings({ san, piece, from, to, target, promotion }) {
  const letter = piece.toUpperCase().replace("P", "");
  const start = squareName(from);
  if (san.startsWith("O-O")) return [san, start + squareName(target), ...(Math.abs(to - from) > 1 ? [start + squareName(to)] : [])];
  const starts = letter ? [start, ...["", ...start, start].map((part) => letter + part)] : [start, from % 8 === to % 8 ? "" : start[0]];
  return starts.flatMap((name) => [name + squareName(to), name + squareName(to) + promotion.toUpperCase()]);
}
