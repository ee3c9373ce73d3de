import pytest

from uci_engine.errors import InputError
from uci_engine.lab.engines.move_limits import MoveLimits, TimeControl
from uci_engine.lab.engines.programs import command_line
from uci_engine.lab.engines.spec import EngineSpec, parse_engine, with_unique_names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", EngineSpec()),
        ("karsinta depth=3", EngineSpec(limits=MoveLimits(depth=3))),
        ("stockfish", EngineSpec("stockfish", "stockfish")),
        ("class/mine.py", EngineSpec("mine", options={"Heuristic": "class/mine.py"})),
        ("my weights.toml name=w", EngineSpec("w", options={"EvalFile": "my weights.toml"})),
        ("name=new option.EvalFile=mine.toml", EngineSpec("new", options={"EvalFile": "mine.toml"})),
        (
            "cmd=sf name=big fish option.Skill Level=3 nodes=5000",
            EngineSpec("big fish", "sf", {"Skill Level": "3"}, MoveLimits(nodes=5000)),
        ),
        (r"cmd=C:\My Engines\new\x.exe", EngineSpec("x", r"C:\My Engines\new\x.exe")),
        (
            "option.Search Margins=a=1 b=2 st=.5",
            EngineSpec(options={"Search Margins": "a=1 b=2"}, limits=MoveLimits(st=0.5)),
        ),
        ('name="a depth=3" cmd=x arg=-q arg=b c', EngineSpec("a depth=3", "x", args=("-q", "b c"))),
        ("name=O'Hara option.BookFile=", EngineSpec("O'Hara", options={"BookFile": ""})),
    ],
)
def test_engine_strings(text, expected):
    assert parse_engine(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name=a node=5", "node is not a key"),
        ("Hash=16", "Hash is not a key"),
        ("nodes=many", "nodes must be a whole number"),
        ("depth=0", "depth must be a whole number above 0"),
        ("tc=fast", "not a time control"),
        ("tc=0+0", "not a time control"),
        ("st=nan", "st must be"),
        ("tc=1 st=1", "give one of them"),
        ("cmd=a cmd=b", "cmd is given twice"),
        ("option.Hash=1 option.hash=2", "given twice"),
        ("cmd=", "cmd has no value"),
        ("proto=xboard", "only proto=uci"),
        ("option.A=1\nquit", "line break"),
    ],
)
def test_a_bad_string_names_its_fault(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_engine(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("4+0.04", (4, 0.04, None)), ("40/60", (60, 0, 40)), ("40/1:30+2", (90, 2, 40)), ("0+1", (0, 1, None))],
)
def test_time_controls(text, expected):
    assert TimeControl.parse(text) == TimeControl(*expected) == TimeControl.parse(str(TimeControl(*expected)))


def test_namesakes_are_told_apart():
    engines = with_unique_names([parse_engine(text) for text in ("a/mine.py", "b/mine.py", "", "")])
    assert [engine.name for engine in engines] == ["a/mine", "b/mine", "Karsinta", "Karsinta 2"]


def test_a_command_may_have_spaces_and_arguments(tmp_path):
    program = tmp_path / "my engine"
    program.touch(0o755)
    assert command_line(parse_engine(rf"cmd={program} -x 'a b' c\d")) == [str(program), "-x", "a b", r"c\d"]
    assert command_line(parse_engine(f"cmd=my engine dir={tmp_path}")) == [str(program)]
