"""The lines that the engine writes."""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import chess

from uci_engine.core.scores import moves_to_mate
from uci_engine.evaluation.breakdown import breakdown
from uci_engine.evaluation.wdl import wdl
from uci_engine.evaluation.weights import Weights
from uci_engine.options import DECLARE_MARGINS, HEURISTIC, OPTIONS, Option, Text
from uci_engine.play.margin_options import MARGIN_OPTIONS
from uci_engine.search.results import Result, Variation
from uci_engine.search.searcher import RootMove
from uci_engine.version import __version__

NO_MOVE = "bestmove 0000"

HELP = """\
Karsinta is a chess engine. It speaks UCI, the protocol of chess GUIs, and these commands also suit people:
  uci                              list the options
  margins                          list the search margins, which are options too
  setoption name NAME [value V]    set one, as in: setoption name MultiPV value 3
  position startpos [moves ...]    set the board, as in: position startpos moves e2e4 e7e5
  position fen FEN [moves ...]
  go [LIMITS]                      search: depth N, nodes N, mate N, movetime MS, infinite, ponder,
                                   wtime MS, btime MS, winc MS, binc MS, movestogo N, searchmoves ...
  go perft N                       count the positions N plies away
  stop, ponderhit                  end the search; start the clock of a pondering one
  d                                show the board
  eval                             show the evaluation, term by term
  bench [DEPTH]                    search a fixed set of positions
  ucinewgame, isready, debug on|off, help, quit
For matches, analysis and a game in the terminal, run: uci-engine --help""".splitlines()


def handshake(heuristic: str | None = None) -> list[str]:
    # A GUI would show every margin in its dialog, but some clients send no option that is not declared.
    margins = MARGIN_OPTIONS if os.environ.get(DECLARE_MARGINS, "0") not in ("", "0") else ()
    # GUIs send the defaults back, and an empty one would drop the heuristic that the engine was started with.
    started_with = Text(HEURISTIC.name, heuristic or "", HEURISTIC.help)
    own = [started_with if option is HEURISTIC else option for option in OPTIONS]
    name = f"Karsinta {__version__}" + (f" ({Path(heuristic).stem})" if heuristic else "")
    return [f"id name {name}", "id author the Karsinta project", *declarations((*own, *margins)), "uciok"]


def declarations(options: Iterable[Option[Any]]) -> list[str]:
    return [f"option name {option.name} type {option.declaration()}" for option in options]


def currmove_line(current: RootMove) -> str:
    return f"info depth {current.depth} currmove {current.move} currmovenumber {current.number}"


def info_lines(result: Result, board: chess.Board, show_wdl: bool) -> list[str]:
    nps = round(result.nodes / result.time) if result.time > 0 else 0
    work = (
        f"nodes {result.nodes} nps {nps} hashfull {result.hashfull} tbhits {result.tbhits} "
        f"time {round(result.time * 1000)}"
    )
    lines = []
    for number, line in enumerate(result.lines, 1):
        chances = " wdl {} {} {}".format(*_chances(line, board)) if show_wdl else ""
        pv = " pv " + " ".join([move.uci() for move in line.pv]) if line.pv else ""
        lines.append(
            f"info depth {line.depth} seldepth {result.seldepth} multipv {number} "
            f"score {_score(line)}{chances} {work}{pv}"
        )
    return lines


def best_move(result: Result) -> str:
    if result.move is None:
        return NO_MOVE
    return f"bestmove {result.move}" + (f" ponder {result.ponder}" if result.ponder else "")


def perft_lines(counts: dict[chess.Move, int]) -> list[str]:
    return sorted(f"{move}: {count}" for move, count in counts.items())


def diagram(board: chess.Board) -> list[str]:
    from chess.polyglot import zobrist_hash

    rule = " +---+---+---+---+---+---+---+---+"
    lines = [rule]
    for rank, row in zip("87654321", str(board).splitlines(), strict=True):
        lines += [f" | {' | '.join(row.split()).replace('.', ' ')} | {rank}", rule]
    return [
        *lines,
        "   a   b   c   d   e   f   g   h",
        "",
        f"Fen: {board.fen(shredder=board.chess960)}",
        f"Key: {zobrist_hash(board):016X}",
        f"Checkers: {' '.join(map(chess.square_name, board.checkers()))}".rstrip(),
    ]


def evaluation_table(board: chess.Board, weights: Weights) -> list[str]:
    """Each side's column counts for that side, in pawns, so the total is White's less Black's."""
    rows: defaultdict[str, defaultdict[chess.Color | None, int]] = defaultdict(lambda: defaultdict(int))
    for entry in breakdown(board, weights):
        rows[entry.term.label][entry.color] += entry.centipawns
    width = max(map(len, ["Total", *rows]))

    def row(label: str, *cells: str) -> str:
        return f"{label:<{width}}" + "".join(f" | {cell:>7}" for cell in cells)

    def scores(label: str, parts: defaultdict[chess.Color | None, int]) -> str:
        values = parts[chess.WHITE], -parts[chess.BLACK], sum(parts.values())
        return row(label, *(f"{value / 100:+.2f}" for value in values))

    totals = defaultdict(
        int, {side: sum(parts[side] for parts in rows.values()) for side in (True, False, None)}
    )
    rule = "-" * width + "-+--------" * 3
    return [
        row("Term", "White", "Black", "Total"),
        rule,
        *(scores(label, parts) for label, parts in rows.items()),
        rule,
        scores("Total", totals),
        "",
        f"Final evaluation: {sum(totals.values()) / 100:+.2f} (White's side)",
    ]


def _score(line: Variation) -> str:
    mate = moves_to_mate(line.value)
    score = f"cp {line.value}" if mate is None else f"mate {mate}"
    return score if line.bound == "exact" else f"{score} {line.bound}bound"


def _chances(line: Variation, board: chess.Board) -> tuple[int, int, int]:
    if moves_to_mate(line.value) is not None:
        return (1000, 0, 0) if line.value > 0 else (0, 0, 1000)
    return wdl(line.value, board) if line.pv else (0, 1000, 0)
