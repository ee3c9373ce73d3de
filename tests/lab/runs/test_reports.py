"""The report pages, from made-up games."""

import json

import pytest

from tests.lab import made_up
from tests.pages.contrast import low_contrast
from tests.pages.phones import assert_reads_on_a_phone
from uci_engine.lab.ablation import write_ablation
from uci_engine.lab.match import write_match
from uci_engine.lab.rate import write_rating
from uci_engine.lab.runs.reports import written_at_end
from uci_engine.lab.stats.sprt import Sprt

LONG = "students/a_heuristic_with_a_very_long_name_and_no_space_in_it"
WINS, LOSSES, MIXED = (0, 0, 0, 0, 10), (10, 0, 0, 0, 0), (2, 3, 6, 4, 5)
REPORTS = {
    "won": ("match", lambda: made_up.match(WINS, names=(LONG, "old"))),
    "lost": ("match", lambda: made_up.match(LOSSES)),
    "open": ("match", lambda: made_up.match((0, 0, 2, 1, 7), Sprt(0, 10))),
    "passed": ("match", lambda: made_up.match((10, 20, 60, 40, 50), Sprt(0, 50))),
    "failed": ("match", lambda: made_up.match((50, 40, 60, 20, 10), Sprt(0, 50))),
    "rated": ("rating", lambda: made_up.rating({1400: (0, 0, 1, 0, 2), 1500: MIXED, 1600: MIXED[::-1]})),
    "above": ("rating", lambda: made_up.rating({1500: (0, 0, 0, 0, 1), 2000: WINS})),
    "below": ("rating", lambda: made_up.rating({1500: (1, 0, 0, 0, 0), 1000: LOSSES})),
    "forfeits": ("rating", lambda: made_up.rating({1500: MIXED}, forfeiting=["new"])),
    "ablation": (
        "ablation",
        lambda: made_up.ablation({"material": WINS, LONG: MIXED, "space": (5, 3, 2, 0, 0)}),
    ),
}
WRITERS = {"match": write_match, "rating": write_rating, "ablation": write_ablation}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Gives the address of a page and its result.json."""
    root = tmp_path_factory.mktemp("reports")

    def written(name):
        if not (root / name).exists():
            kind, result = REPORTS[name]
            WRITERS[kind](made_up.run_in(root / name, kind, [LONG, "old"]), result())
        return (root / name / "report.html").as_uri(), json.loads((root / name / "result.json").read_text())

    return written


@pytest.mark.parametrize(
    ("name", "end"), [("won", "above"), ("lost", "below"), ("above", "above"), ("below", "below")]
)
def test_all_or_nothing_is_an_arrow_in_every_plot(page, report, name, end):
    page.goto(report(name)[0])
    assert page.inner_text("#elo").startswith(end)
    for plot in page.locator("svg.plot").all():
        assert plot.locator(f"[id^=open-{end}]").count() == plot.locator("[id^=open-]").count() > 0


def test_a_withheld_rating_stands_nowhere(page, report):
    address, result = report("forfeits")
    page.goto(address)
    assert (page.inner_text("#elo"), page.locator("svg.plot").count(), result["elo"]) == ("withheld", 0, None)


def test_open_passed_and_failed_look_different(page, report):
    colours = set()
    for name in ("open", "passed", "failed"):
        address, result = report(name)
        page.goto(address)
        assert (page.inner_text("#outcome"), low_contrast(page)) == (name, [])
        assert page.inner_text("#verdict") == f"Verdict: {result['verdict']}."
        colours.add(page.locator("#verdict").evaluate("box => getComputedStyle(box).borderLeftColor"))
    assert len(colours) == 3


@pytest.mark.parametrize("name", ["won", "open", "rated", "ablation"])
def test_a_report_reads_on_a_phone(phone, report, name):
    phone.goto(report(name)[0])
    assert_reads_on_a_phone(phone)
    assert low_contrast(phone) == []


def test_an_ablation_names_its_weights(page, report):
    address, result = report("ablation")
    page.goto(address)
    assert result["weights"]["file"] == "mine.toml"
    assert "mine.toml" in page.inner_text("h1")


def test_a_stopped_run_says_so(tmp_path):
    run = made_up.run_in(tmp_path, "match")
    with (
        pytest.raises(KeyboardInterrupt),
        written_at_end(run, lambda: write_match(run, made_up.match((0,) * 5))),
    ):
        raise KeyboardInterrupt
    assert "stopped before its end" in json.loads((tmp_path / "result.json").read_text())["warnings"][0]
    assert "stopped before its end" in (tmp_path / "report.html").read_text("utf-8")
