from tests import needs
from tests.lab.helpers import TOY, games_of, mates, result_of, run, toy


def test_a_weak_engine_goes_on_below_stockfish_on_our_own_levels(tmp_path, page):
    flags = ["--stockfish", needs.program("stockfish"), "--tc", "5+0.05", "--time-margin", 20_000]
    flags += ["--openings", mates(tmp_path)]
    hopeless = toy("mine")
    done = run(tmp_path, "rate", hopeless, "--games", 12, *flags)
    result = result_of(tmp_path)
    assert done.exit_code == 0
    assert result["scale"]["stockfish"].startswith("Stockfish")
    assert result["scale"]["limits"] == "tc=5+0.05"
    assert result["levels"][0]["opponent"].startswith("Karsinta")
    assert "Karsinta's own" in done.stdout
    assert "unevenly spaced" in done.stdout

    page.goto((tmp_path / "run" / "report.html").as_uri())
    assert page.locator("#levels tbody tr").count() == len(result["levels"])


def test_the_levels_come_from_the_program_and_a_run_extends(tmp_path):
    for games in (4, 8):
        done = run(tmp_path, "rate", toy("mine"), "--stockfish", TOY, "--games", games)
    result = result_of(tmp_path)
    assert (result["scale"]["lowest"], result["scale"]["highest"]) == (500, 1500)
    assert result["elo_low"] < result["elo"] < result["elo_high"]
    assert f"mine is rated {result['elo']:.0f} ± " in done.stdout
    assert "Toy <i>1</i> at tc=4+0.04" in result["verdict"]
    assert len(games_of(tmp_path)) == sum(level["games"] for level in result["levels"]) == 8


def test_without_stockfish_it_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("uci_engine.lab.engines.programs._EXTRA_FOLDERS", ())
    done = run(tmp_path, "rate")
    assert done.exit_code == 1
    assert "apt install stockfish" in done.stderr
