"""What a line forces within its first few moves, in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import chess

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.core.scores import moves_to_mate
from uci_engine.review.attacks import at_stake
from uci_engine.review.features import DANGEROUS_RANK, is_pawn_ending, passed_pawns, rank_for
from uci_engine.review.mates import mate_words
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.motifs import Motif, motif_of, plain_threat
from uci_engine.review.playout import Playout
from uci_engine.review.trades import A_PIECE, A_ROOK, Trade, gains, is_given_back, trade_by, trades_along
from uci_engine.review.words import piece_words
from uci_engine.search.results import Variation

_DELAY_PLIES = 7
SHORT_PLIES = 6
_RUN_PLIES = 12  # a pawn's run is easy to follow, however long


@dataclass(frozen=True)
class Tactic:
    kind: Kind
    words: str  # what a move allows, misses or threatens: `the fork Nc7+, winning the rook`
    end: int  # the ply by which it is over
    trade: Trade | None = None  # None for a mate
    piece: chess.Square | None = None  # the man that hangs, or the pawn that runs, as the reader sees it
    queens: bool = False
    ply: int = 0  # of the last move that the words name
    without_prize: str = ""  # a motif's words, where the defence decides which man falls

    @property
    def gain(self) -> int:
        return self.trade.balance if self.trade else 0


def mate_in(line: Playout, start: int, moves: int) -> Tactic:
    """The mate that the side to move at `start` gives."""
    return Tactic(*mate_words(line, start, moves), len(line.moves))


def material_tactic(line: Playout, start: int) -> Tactic | None:
    """What the side to move at `start` wins by force."""
    return next(material_tactics(line, start), None)


def material_tactics(line: Playout, start: int, counted_from: int = 0) -> Iterator[Tactic]:
    """Each way to tell what the side to move at `start` wins, those with a name first.

    What it had lost since the ply `counted_from` is set against the gain.
    """
    if start >= len(line.moves):
        return
    trades = trades_along(line, line.boards[start].turn, counted_from)
    found, run = gains(trades, start), _pawn_run(line, start, trades)
    for trade in found:
        motif = motif_of(line, start, trade)
        if motif and not (run and (trade.balance == 1 or line.moves[motif.ply].promotion)):
            yield _with_motif(line, start, motif, trade)
    if run:
        yield run
    for trade in found:
        if trade.won[0] not in trade_by(trades, trade.end).won:
            continue  # by the end of the captures, that man was only traded
        if motif := plain_threat(line, start, trade):
            yield _with_motif(line, start, motif, trade)
        elif not is_given_back(trade, trades) and (combination := _combination(line, start, trade)):
            yield combination


def _combination(line: Playout, start: int, trade: Trade) -> Tactic | None:
    is_forcing = line.victim(start) is not None or line.boards[start + 1].is_check()
    is_slow = trade.balance == 1 and trade.won[0].ply - start > 2 * is_forcing
    if is_slow or not _is_short(line, start, trade):
        return None
    last = max(trade.won[0].ply, start)
    if last == start and line.is_answered(start) and (not trade.given or line.is_fair_recapture(start)):
        last = max(ply for ply in range(start, trade.end, 2) if line.prize(ply))  # it pays for the recapture
    words = f"{line.sequence(start, last)}, winning {trade.words}"
    return Tactic(Kind.COMBINATION, words, trade.end, trade, ply=last)


def _is_short(line: Playout, start: int, trade: Trade) -> bool:
    """Whether the first move and the capture tell the whole story."""
    return trade.end - start <= SHORT_PLIES and not _is_offered(line, start, trade.won[0].ply)


def _is_offered(line: Playout, start: int, ply: int) -> bool:
    """Whether the man that this ply takes was safe, and gives itself up to ward off something worse."""
    square = line.follow(line.victim(ply) or 0, ply, start) if ply > start else None
    if square is None or not line.is_answered(ply - 1) or line.boards[ply - 1].is_check():
        return False
    return line.prize(ply - 1) < line.prize(ply) and not at_stake(line.boards[start + 1], square)


def _with_motif(line: Playout, start: int, motif: Motif, trade: Trade) -> Tactic:
    words = motif.phrase
    if motif.kind is Kind.HANGING_PIECE:
        victim = line.victim(start)
        assert victim is not None
        prize = piece_words(line.boards[start], victim) + trade.price if len(trade.won) == 1 else trade.words
        verb = "wins" if trade.given or len(trade.won) > 1 else "takes"
        return Tactic(motif.kind, f"{words}, which {verb} {prize}", trade.end, trade, victim)
    words = line.sequence(start, motif.ply, words)
    link = " and" if re.search(r", \w+ing ", words) else ","
    because = f", as {motif.because}" if motif.because else ""
    vague = f"{words}{link} winning material{because}"
    is_prize = len(trade.won) == 1 and motif.prize == PIECE_POINTS[trade.won[0].piece]
    is_ransomed = all(PIECE_POINTS[man.piece] != motif.prize for man in trade.won)
    if motif.kind is Kind.TRAPPED_PIECE and is_ransomed:
        words = vague  # the loser chooses what to give for it
    elif motif.kind is Kind.TRAPPED_PIECE and is_prize:
        words += because
    else:
        words += f"{link} winning {'it' + trade.price if is_prize else trade.words}{because}"
    return Tactic(motif.kind, words, trade.end, trade, ply=motif.ply, without_prize=vague)


def _pawn_run(line: Playout, start: int, trades: list[Trade]) -> Tactic | None:
    """A passed pawn that queens, or that costs a piece to stop."""
    board, side = line.boards[start], line.boards[start].turn
    if line.prize(start) > A_ROOK or (line.prize(start) >= A_PIECE and line.moves[start].promotion):
        return None  # the capture is the news
    for pawn in passed_pawns(board, side):
        is_waiting = all(move.from_square != pawn for move in line.moves[start : start + 3 : 2])
        is_idle = all(move.from_square != pawn for move in line.moves[start : start + 5 : 2])
        is_slow = is_idle or (rank_for(side, pawn) < DANGEROUS_RANK and not is_pawn_ending(board))
        if is_waiting and (is_slow or _is_forcing_start(line, start)):
            continue  # other play comes first, and may be the real cause
        for ply in range(start, min(len(line.moves), start + _RUN_PLIES)):
            move, square = line.moves[ply], line.follow(pawn, start, ply)
            if square is None or (move.from_square == square and line.prize(ply) > 1 and not move.promotion):
                break  # a pawn that takes a piece on its way wins by that attack
            is_stopped = move.to_square == square and line.is_answered(ply)
            if not (is_stopped or (move.promotion and move.from_square == square)):
                continue
            taken = line.taken_at(square, ply)  # a few checks may come before the new queen is taken
            last = taken if taken is not None and taken <= ply + _DELAY_PLIES else ply
            if move.promotion and line.moves[last].to_square != move.to_square:
                last = ply  # a new queen that goes off to be traded was not stopped
            trade = next(trade for trade in trades if trade.end > last)
            if trade.balance < 2 or (
                is_stopped and (square == pawn or rank_for(side, square) < DANGEROUS_RANK)
            ):
                break
            queens = line.follow(pawn, start, trade.end) is not None
            if not queens and _attacks_a_piece(line, start, pawn):
                break
            cost = "queens" if queens else f"wins {trade.words}"
            words = f"{line.san(start)}, after which the passed pawn on {chess.square_name(pawn)} {cost}"
            return Tactic(Kind.PASSED_PAWN, words, trade.end, trade, pawn, queens)
    return None


def _attacks_a_piece(line: Playout, start: int, pawn: chess.Square) -> bool:
    """Whether this pawn starts the line with such an attack. That wins the material, and not its run."""
    move, after = line.moves[start], line.boards[start + 1]
    pieces = after.occupied_co[after.turn] & ~after.pawns & ~after.kings
    return (
        move.from_square == pawn and not move.promotion and bool(after.attacks_mask(move.to_square) & pieces)
    )


def _is_forcing_start(line: Playout, start: int) -> bool:
    """Whether the second move of the side to move at `start` is a check, or wins a piece's worth."""
    ply = start + 2
    return ply < len(line.moves) and (line.boards[ply + 1].is_check() or line.net_prize(ply) >= A_PIECE)


def tactic_of(board: chess.Board, line: Variation) -> Tactic | None:
    """What the side to move forces in its line."""
    playout, mate = Playout(board, line.pv), moves_to_mate(line.value) or 0
    if mate:
        return mate_in(playout, 0, mate) if mate > 0 else None
    return material_tactic(playout, 0)
