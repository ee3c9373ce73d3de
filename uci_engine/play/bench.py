"""A fixed set of searches, whose node count identifies the engine's behaviour and whose time is its speed."""

import time
from collections.abc import Iterator

import chess

from uci_engine.native.cache import poll_kernel
from uci_engine.play.player import Player
from uci_engine.search.limits import Limits
from uci_engine.search.steering import Steering

DEFAULT_DEPTH = 11

_OPENINGS = (
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7",
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7 f3 O-O Qd2 Nc6 Bc4 Bd7 O-O-O Rc8 Bb3 Ne5 h4",
    "e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3 Bxc3+ bxc3 Ne7 Qg4 Qc7 Qxg7 Rg8 Qxh7 cxd4 Ne2",
    "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4 d4 Nd6 Bxc6 dxc6 dxe5 Nf5 Qxd8+ Kxd8 Nc3 Ke8 h3 h5",
    "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3 Nbd7 Qc2 O-O Nf3 Re8 O-O Nf8 Rab1",
    "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7 Ne1 Nd7 Be3 f5 f3 f4 Bf2 g5",
    "d4 Nf6 c4 e6 Nc3 Bb4 e3 O-O Bd3 d5 Nf3 c5 O-O dxc4 Bxc4 cxd4 exd4 b6 Bg5 Bb7",
    "c4 e5 Nc3 Nf6 g3 d5 cxd5 Nxd5 Bg2 Nb6 Nf3 Nc6 O-O Be7 a3 O-O b4 Be6 d3",
)
_ENDINGS = (
    "3r2k1/pp3ppp/2n1b3/8/2P5/1P2BN2/P4PPP/4R1K1 w - - 0 24",
    "8/1p3pk1/p5p1/3R3p/7P/1r4P1/P4PK1/8 w - - 2 38",
    "8/5pk1/1q2p1p1/7p/3P3P/4Q1P1/5PK1/8 b - - 4 42",
    "8/p4k2/1p2b1p1/2p2p1p/2P2P1P/1P1NK1P1/P7/8 w - - 1 36",
)


def positions() -> list[chess.Board]:
    boards = [chess.Board() for _ in _OPENINGS]
    for board, line in zip(boards, _OPENINGS, strict=True):
        for san in line.split():
            board.push_san(san)
    return boards + [chess.Board(fen) for fen in _ENDINGS]


class Bench:
    """Each position is searched afresh, with default options, whatever the engine's own are."""

    def __init__(self, depth: int = DEFAULT_DEPTH) -> None:
        self._limits = Limits(depth=depth)
        self._steering = Steering(self._limits)
        self.stopped = False

    def stop(self) -> None:
        self.stopped = True
        self._steering.stop()

    def run(self) -> Iterator[str]:
        """The lines of the report. It waits for the kernel, and has no totals if it is stopped."""
        while not self.stopped and poll_kernel() is None:
            time.sleep(0.1)
        player = Player(notify=lambda text: None, complain=lambda text: None, wait_for_kernel=True)
        boards = positions()
        nodes, seconds = 0, 0.0
        for number, board in enumerate(boards, 1):
            if not self.stopped:
                player.backends.prepare()
                player.new_game()
            self._steering = Steering(self._limits)
            if self.stopped:
                return
            result = player.play(board, self._steering)
            nodes, seconds = nodes + result.nodes, seconds + result.time
            yield f"Position {number}/{len(boards)}: {result.move}, {result.nodes} nodes"
        if not self.stopped:
            yield f"Total time (ms): {round(seconds * 1000)}"
            yield f"Nodes searched: {nodes}"
            yield f"Nodes/second: {round(nodes / seconds)}"
            yield f"{nodes} nodes {round(nodes / seconds)} nps"  # the form that testing frameworks look for
