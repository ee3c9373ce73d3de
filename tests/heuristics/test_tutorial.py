import re
import shlex
import subprocess
import sys

from tests.needs import ROOT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_tutorial_s_commands_lead_to_a_verdict(tmp_path):
    (source,) = blocks("tutorial.md", "python")
    (tmp_path / "mine.py").write_text(source)
    output = {}
    for command in blocks("tutorial.md", "sh"):
        # The match needs its games to show who is stronger. The tournament only has to work.
        program, *arguments = shlex.split(re.sub(r"(tournament .* --games) \d+", r"\1 2", command))
        assert program == "uci-engine"
        done = subprocess.run(
            [sys.executable, "-m", "uci_engine", *arguments], cwd=tmp_path, capture_output=True, timeout=900
        )
        assert done.returncode == 0, done.stderr
        assert b"Warning" not in done.stderr
        output[arguments[0]] = done.stdout.decode(errors="replace")

    assert "No slips found." in output["check-heuristic"]
    wins, losses = re.search(r"mine against material: \+(\d+) =\d+ -(\d+)", output["match"]).groups()
    assert int(wins) > int(losses)
    assert output["match"].splitlines()[-1].startswith("Verdict: ")
    assert all(name in output["tournament"] for name in ("mine", "material", "mobility"))
    assert (tmp_path / "first-match" / "report.html").is_file()
    assert (tmp_path / "tree.html").is_file()


def test_the_example_of_another_game_runs():
    (source,) = blocks("searches.md", "python")
    assert subprocess.run([sys.executable, "-c", source], timeout=120).returncode == 0
