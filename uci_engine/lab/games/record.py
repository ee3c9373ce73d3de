"""A game as PGN. The tags hold all that the statistics need, so games.pgn is a run's only record."""

import hashlib
import re
import sys
from dataclasses import dataclass
from datetime import date

import chess

from uci_engine.formats.game_results import WHITE_POINTS
from uci_engine.formats.pgn import main_line_text
from uci_engine.lab.engines.running import CRASH, ERROR, HANG, ILLEGAL_MOVE, TIME
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.games.openings import Opening
from uci_engine.lab.games.referee import ADJUDICATION, FORFEITS, PlayedGame, Ply

_MAX_REASON = 600
_RESULTS = {chess.WHITE: "1-0", chess.BLACK: "0-1", None: "1/2-1/2"}
_TERMINATIONS = {
    ADJUDICATION: "adjudication",
    TIME: "time forfeit",
    HANG: "stalled connection",
    CRASH: "abandoned",
    ILLEGAL_MOVE: "illegal move",
    ERROR: "rules infraction",
}
_SHARED_TAGS = ("White", "Black", "Result", "Ending")  # their values recur, so each is stored once
_WHITE_SPEED, _BLACK_SPEED = "WhiteNodesPerSecond", "BlackNodesPerSecond"
_ROUND = re.compile(r"([1-9][0-9]{0,8})\.([12])")


@dataclass(frozen=True, slots=True)
class GameRecord:
    """What is remembered of a game. Pairs count from 0; the pair's first engine is White in leg 0."""

    pair: int
    leg: int
    white: str
    black: str
    result: str
    ending: str
    fingerprint: str  # of the start and the moves
    reason: str  # of a forfeit, else empty
    speeds: tuple[int | None, int | None] = (None, None)  # White's and Black's nodes a second

    @property
    def forfeited(self) -> bool:
        return self.ending in FORFEITS

    @property
    def loser(self) -> str:
        """The engine that lost or forfeited. A flag against a side that cannot mate is a drawn forfeit."""
        if self.result == _RESULTS[None]:
            return self.white if self.reason.startswith("White") else self.black
        return self.black if self.result == "1-0" else self.white

    def points(self, name: str) -> float:
        return WHITE_POINTS[self.result] if name == self.white else 1 - WHITE_POINTS[self.result]

    @classmethod
    def from_tags(cls, tags: dict[str, str]) -> "GameRecord | None":
        """The record of a game that `game_pgn` wrote, or None if these are the tags of another."""
        round_tag = _ROUND.fullmatch(tags.get("Round", ""))
        if not round_tag or not tags.keys() >= {*_SHARED_TAGS, "Fingerprint"}:
            return None
        white, black, result, ending = (sys.intern(tags[key]) for key in _SHARED_TAGS)
        if result not in WHITE_POINTS:
            return None
        pair, leg = int(round_tag[1]) - 1, int(round_tag[2]) - 1
        speeds = (_whole_number(tags.get(_WHITE_SPEED, "")), _whole_number(tags.get(_BLACK_SPEED, "")))
        return cls(
            pair, leg, white, black, result, ending, tags["Fingerprint"], tags.get("Forfeit", ""), speeds
        )


def game_pgn(
    game: PlayedGame, white: EngineSpec, black: EngineSpec, opening: Opening, pair: int, leg: int
) -> str:
    result = _RESULTS[game.winner]
    moves = " ".join(ply.san for ply in game.plies)
    reason = game.reason[:_MAX_REASON]
    tags = {
        "Event": "Karsinta engine games",
        "Site": "?",
        "Date": date.today().strftime("%Y.%m.%d"),
        "Round": f"{pair + 1}.{leg + 1}",
        "White": white.name,
        "Black": black.name,
        "Result": result,
    }
    if opening.chess960:
        tags["Variant"] = "Chess960"
    if opening.chess960 or opening.fen != chess.STARTING_FEN:
        tags |= {"SetUp": "1", "FEN": opening.fen}
    if _time_control(white) == _time_control(black):
        tags["TimeControl"] = _time_control(white)
    else:
        tags |= {"WhiteTimeControl": _time_control(white), "BlackTimeControl": _time_control(black)}
    tags |= {
        "PlyCount": str(len(game.plies)),
        "Termination": _TERMINATIONS.get(game.ending, "normal"),
        "Ending": game.ending,
        "Fingerprint": hashlib.sha256(f"{opening.fen} {moves}".encode()).hexdigest()[:16],
    }
    if game.ending in FORFEITS:
        tags["Forfeit"] = reason
    first_ply = chess.Board(opening.fen, chess960=opening.chess960).ply()
    for tag, start in ((_WHITE_SPEED, first_ply % 2), (_BLACK_SPEED, 1 - first_ply % 2)):
        if speed := _nodes_per_second(game.plies[start::2]):
            tags[tag] = str(speed)
    return main_line_text(tags, first_ply, ((ply.san, _comment(ply)) for ply in game.plies), reason)


def _nodes_per_second(plies: list[Ply]) -> int:
    searches = [(ply.reply.nodes, ply.reply.seconds) for ply in plies if ply.reply and ply.reply.nodes]
    seconds = sum(seconds for _, seconds in searches)
    return round(sum(nodes for nodes, _ in searches) / seconds) if seconds > 0 else 0


def _whole_number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,18}", text) else None


def _time_control(engine: EngineSpec) -> str:
    if engine.limits.st:
        return f"1/{engine.limits.st:g}"
    return str(engine.limits.tc or "-")


def _comment(ply: Ply) -> str:
    """As Cute Chess writes it, score/depth and time, with the clock as GUIs read it."""
    if ply.reply is None:
        return "book"
    words = [f"{ply.reply.seconds:.3f}s"]
    if (score := ply.reply.score) is not None:
        mate = score.mate()
        value = (
            f"{(score.score() or 0) / 100:+.2f}"
            if mate is None
            else f"{'+' if mate > 0 else '-'}M{abs(mate)}"
        )
        words.insert(0, f"{value}/{ply.reply.depth or 0}")
    if ply.clock is not None:
        minutes, milliseconds = divmod(round(1000 * ply.clock), 60_000)
        words.append(f"[%clk {minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}]")
    return " ".join(words)
