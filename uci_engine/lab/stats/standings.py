"""What a round robin or a gauntlet says of its leader."""

from collections.abc import Mapping

from uci_engine.lab.stats.ratings import Rating, RatingList
from uci_engine.lab.stats.score import Score
from uci_engine.lab.stats.wording import NO_GAMES, listed

Scores = Mapping[tuple[str, str], Score]  # each player's against each other one, in pairs of games


def rivals(ratings: RatingList, scores: Scores) -> list[Rating]:
    """The players whom neither the ratings nor their own games with the leader show to be weaker."""
    leader, *others = ratings.players

    def is_behind(other: Rating) -> bool:
        by_rating = other.group == leader.group and leader.estimate.low > other.estimate.high
        return by_rating or scores.get((leader.name, other.name), Score()).elo.low > 0

    return [other for other in others if not is_behind(other)]


def leader_verdict(ratings: RatingList, scores: Scores) -> str:
    if not ratings.players:
        return NO_GAMES
    leader, close = ratings.players[0], rivals(ratings, scores)
    score = f"{leader.points:g} of {leader.games:,} points"
    if not close:
        return f"{leader.name} leads with {score}, and is clearly the strongest"
    level = [rival.name for rival in close if (rival.points, rival.games) == (leader.points, leader.games)]
    behind = listed([rival.name for rival in close if rival.name not in level], most=5, last_word="or")
    if not level:
        return f"{leader.name} leads with {score}, but these games cannot tell it from {behind}"
    shared = f"{listed([leader.name, *level], most=5)} share the lead with {score}"
    return f"{shared}, and these games cannot tell them apart{behind and f', or from {behind}'}"
