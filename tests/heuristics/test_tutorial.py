import re
import shlex
import subprocess
import sys

from tests.needs import ROOT
from tests.study.commands import run
from uci_engine.cli.group import commands

# The last of two equal flags counts, so these make each step small.
SMALLER = {
    "check-heuristic": "--positions 0",
    "match": "--games 2 --nodes 200 --concurrency 1",
    "tune": "--games 40 --concurrency 1",
    "explain": "--nodes 500",
}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_tutorial_s_commands_lead_to_a_verdict(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (source,) = blocks("tutorial.md", "python")
    (tmp_path / "mine.py").write_text(source)
    output = {}
    for line in "".join(blocks("tutorial.md", "sh")).splitlines():
        program, name, *arguments = shlex.split(line)
        assert program == "uci-engine"
        if name == "rate" or name in output:  # games on the clock, and a second match, are only read
            commands.get_command(None, name).make_context(name, arguments)
            continue
        output[name] = run(name, *arguments, *SMALLER.get(name, "").split())
        assert "Warning" not in output[name]

    assert re.search("ok +compiles", output["check-heuristic"])
    assert "No slips found." in output["check-heuristic"]
    assert "Verdict: " in output["match"]
    assert (tmp_path / "first-match" / "report.html").is_file()
    assert (tmp_path / "tuned.py").read_text() != source
    assert re.search(r"mobility +\d+ x", output["explain"])


def test_the_example_of_another_game_runs():
    (source,) = blocks("searches.md", "python")
    assert subprocess.run([sys.executable, "-c", source], timeout=120).returncode == 0
