"""King and pawn against king (KPK), solved exactly by working back from the promotion.

The table has White as the side with the pawn, and the pawn on the queenside. For each square of the pawn
and of White's king, it holds the squares of Black's king with which White wins.
"""

from uci_engine.core.bitboards import (
    EVERYWHERE,
    KING_ATTACKS,
    PAWN_ATTACKS,
    WHITE,
    bit,
    king_spread,
)
from uci_engine.core.structs import LazyTable

Row = list[int]  # by the square of White's king


def _wins_by_pushing(pawn: int, king: int, black_to_move: dict[int, Row]) -> int:
    step = pawn + 8
    if king == step:
        return 0
    if step >= 56:  # the new piece must survive; where a queen would stalemate, a rook wins
        return EVERYWHERE & ~bit(step) & (-1 if KING_ATTACKS[king] & bit(step) else ~KING_ATTACKS[step])
    wins = black_to_move[step][king]
    if pawn < 16 and king != step + 8:
        wins |= black_to_move[step + 8][king] & ~bit(step)
    return wins


def _solve_pawn(pawn: int, solved: dict[int, Row]) -> tuple[Row, Row]:
    """The wins with White to move and with Black to move, given those for the squares ahead."""
    kings = [square for square in range(64) if square != pawn]
    legal = [EVERYWHERE & ~(KING_ATTACKS[king] | bit(king) | bit(pawn)) for king in range(64)]
    white_to_move, black_to_move = [0] * 64, [0] * 64
    news = [(king, _wins_by_pushing(pawn, king, solved)) for king in kings]
    while news:
        king, wins = news.pop()
        wins &= legal[king] & ~PAWN_ATTACKS[WHITE][pawn]
        if wins & ~white_to_move[king]:
            white_to_move[king] |= wins
            free = EVERYWHERE & ~(KING_ATTACKS[king] | bit(king) | PAWN_ATTACKS[WHITE][pawn])
            # Black is lost where the king has a move, and every one leads to a win for White.
            black_to_move[king] = legal[king] & king_spread(free) & ~king_spread(free & ~white_to_move[king])
            news += [(origin, black_to_move[king]) for origin in kings if KING_ATTACKS[king] & bit(origin)]
    return white_to_move, black_to_move


def _solve() -> tuple[tuple[int, ...], ...]:
    black_to_move: dict[int, Row] = {}
    rows: list[Row] = []
    for pawn in (square for square in reversed(range(8, 56)) if square & 7 < 4):
        white_to_move, black_to_move[pawn] = _solve_pawn(pawn, black_to_move)
        rows = [black_to_move[pawn], white_to_move, *rows]
    return tuple(map(tuple, rows))


WINS = LazyTable(_solve)


def kpk_wins(side: int, king: int, pawn: int, enemy_king: int, turn: int) -> bool:
    """Whether the pawn of `side` would win if only it and the kings were on the board."""
    flip = (0 if side == WHITE else 56) | (7 if pawn & 4 else 0)
    pawn ^= flip
    row = ((pawn >> 3) - 1) * 4 + (pawn & 7)
    return WINS[2 * row + (turn == side)][king ^ flip] & bit(enemy_king ^ flip) != 0
