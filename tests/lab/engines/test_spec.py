import pytest

from uci_engine.errors import InputError
from uci_engine.lab.engines.handling import Handling
from uci_engine.lab.engines.move_limits import MoveLimits, TimeControl
from uci_engine.lab.engines.naming import with_unique_names
from uci_engine.lab.engines.programs import command_line
from uci_engine.lab.engines.spec import EngineSpec, parse_engine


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
        (
            "name='never ponder' option.Use ponder time=1",
            EngineSpec("never ponder", options={"Use ponder time": "1"}),
        ),
        ('x args="-a b" plies=2', EngineSpec("x", "x", limits=MoveLimits(depth=2), args=("-a", "b"))),
        (
            r"option.Note=x timemargin=500 whitepov restart=on initstr=a=1\nb tscale=2 stderr=e.txt",
            EngineSpec(options={"Note": "x"}, handling=Handling(500, True, True, ("a=1", "b"), 2, "e.txt")),
        ),
        (
            "a.py weight.pawn=-9.5 weight.table[3]=5 weight.pst.1.20=7",
            EngineSpec(
                "a", options={"Heuristic": "a.py", "Heuristic Weights": "pawn=-9.5 table[3]=5 pst[1][20]=7"}
            ),
        ),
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
        ("name=b ponder", "ponder is not supported"),
        ("option.Note=x trust nodes=5", "trust is not supported"),
        ("option.Note=x book=a.bin", "book is not supported"),
        ("cmd=x arg=-q bookdepth=4", "bookdepth is not supported"),
        ("conf=Stockfish", "conf is not supported"),
        ("cmd=x debug", "debug is not supported"),
        ("tc=hg30", "hourglass"),
        ("whitepov=true", "whitepov takes no value"),
        ("timemargin=-1", "timemargin must be"),
        ("restart=yes", "restart must be"),
        ("tscale=0", "tscale must be"),
        ("depth=1 plies=2", "depth is given twice"),
        ("weight.pawn=90", "one of a heuristic's WEIGHTS"),
        ("a.py weight.pawn=much", "weight.pawn must be a number"),
        ("a.py weight.pawn", "weight.pawn has no value"),
        ("a.py weight.t.1=2 weight.t[1]=3", r"weight.t\[1\] is given twice"),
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


@pytest.mark.parametrize(
    "names",
    [
        {"a/mine.py": "a/mine", "b/mine.py": "b/mine", "": "Karsinta", "karsinta": "Karsinta 2"},
        {"option.Search Margins=razor_depth=2": "Karsinta razor_depth=2", "karsinta": "Karsinta"},
        {"sf option.Hash=1 option.Threads=2": "sf Hash=1", "sf option.Threads=2 option.Hash=9": "sf Hash=9"},
        {"m.py weight.a=1 weight.b=2": "m b=2", "m.py weight.a=1": "m"},
        {"sf nodes=5": "sf nodes=5", "sf depth=1": "sf depth=1"},
    ],
)
def test_namesakes_are_told_apart_by_what_differs(names):
    engines = with_unique_names([parse_engine(text) for text in names])
    assert [engine.name for engine in engines] == list(names.values())


def test_an_infinite_clock_keeps_only_the_runs_other_limits():
    infinite = parse_engine("tc=inf").limits
    assert infinite.or_else(MoveLimits.parse(tc="1", depth="3")) == MoveLimits(depth=3)
    with pytest.raises(InputError, match="tc=inf"):
        infinite.or_else(MoveLimits.parse(tc="1"))


def test_a_command_may_have_spaces_and_arguments(tmp_path):
    program = tmp_path / "my engine"
    program.touch(0o755)
    assert command_line(parse_engine(rf"cmd={program} -x 'a b' c\d")) == [str(program), "-x", "a b", r"c\d"]
    assert command_line(parse_engine(f"cmd=my engine dir={tmp_path}")) == [str(program)]
