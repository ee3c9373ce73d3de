import pytest

from uci_engine.errors import InputError
from uci_engine.review.player_names import common_players, find_player

PAIRINGS = [("Réti, Richard", "Ann Oja"), ("Bo Oja", "Richard Reti"), ("Ann", "")]


@pytest.mark.parametrize(
    ("wanted", "found"),
    [("reti", "Réti, Richard"), ("RICHARD RÉTI", "Réti, Richard"), ("ann", "Ann"), ("oja, bo", "Bo Oja")],
)
def test_a_name_is_found_however_it_is_written(wanted, found):
    assert find_player(PAIRINGS, wanted) == found


@pytest.mark.parametrize(
    ("wanted", "cause"), [("Oja", "'Ann Oja' and 'Bo Oja'"), ("Cy", "the games have 'Réti")]
)
def test_an_unknown_or_ambiguous_name_is_refused(wanted, cause):
    with pytest.raises(InputError, match=cause):
        find_player(PAIRINGS, wanted)


@pytest.mark.parametrize(
    ("pairings", "players"),
    [
        (PAIRINGS[:2], ["Réti, Richard"]),
        (PAIRINGS, []),
        (PAIRINGS[:1], []),
        ([("Ann", "Bo"), ("Bo", "Ann")], ["Ann", "Bo"]),
        ([("", ""), ("", "")], []),
    ],
)
def test_whoever_is_in_all_of_several_games(pairings, players):
    assert common_players(pairings) == players
