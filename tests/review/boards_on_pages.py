"""Reading and touching the board of a page."""

import chess


def shown_board(page):
    pieces = page.locator(".chessboard use").evaluate_all(
        "all => all.map(p => [p.dataset.on, p.href.baseVal])"
    )
    board = chess.BaseBoard.empty()
    for square, image in pieces:
        color, kind = image.removeprefix("#").split("-")
        board.set_piece_at(
            chess.parse_square(square), chess.Piece(chess.PIECE_NAMES.index(kind), color == "white")
        )
    return board.board_fen()


def board_after(moves, fen=chess.STARTING_FEN):
    board = chess.Board(fen)
    for san in moves.split():
        board.push_san(san)
    return board.board_fen()


def square(page, name):
    return page.locator(f"[data-square={name}]")


def is_in_view(page, selector):
    """Whether all of an element is in the window, with nothing over its middle."""
    return page.locator(selector).evaluate("""node => {
      const { left, top, right, bottom } = node.getBoundingClientRect();
      const isOnTop = node.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
      return isOnTop && left >= -1 && top >= -1 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
    }""")


def fits_the_width(page):
    return page.evaluate("""() => document.documentElement.scrollWidth <= innerWidth &&
      [...document.querySelectorAll("section")].every(card => card.scrollWidth <= card.clientWidth)""")
