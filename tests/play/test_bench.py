"""The bench count is the search's signature. A commit that changes it gives the new count."""

from uci_engine.play.bench import Bench

SIGNATURE = 299_556


def test_the_bench_searches_its_known_number_of_nodes():
    assert f"Nodes searched: {SIGNATURE}" in list(Bench().run())
