import json

import pytest

from tests.lab.helpers import result_of, run, toy


def test_a_run_whose_namesakes_were_numbered_keeps_those_names(tmp_path):
    greedy = "option.Style=greedy"
    run(tmp_path, "match", toy("a", greedy), toy("a 2"), "--games", 2)
    assert "Resuming" in run(tmp_path, "match", toy("a", greedy), toy("a"), "--games", 4).stderr
    stored = json.loads((tmp_path / "run" / "run.json").read_text())
    assert [engine["name"] for engine in stored["engines"]] == ["a", "a 2"]
    assert result_of(tmp_path)["games"] == 4


@pytest.mark.parametrize("obstacle", ["run", "run/report.html/x"])
def test_an_output_that_cannot_be_written_is_found_before_any_engine_starts(tmp_path, obstacle):
    (tmp_path / obstacle).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / obstacle).touch()
    done = run(tmp_path, "match", toy("a", f"option.Log={tmp_path / 'log'}"), toy("b"))
    assert (done.exit_code, (tmp_path / "log").exists()) == (1, False)
    assert "folder" in done.stderr
