"""A part of the package imports only from the layers below it, and no module imports itself in a circle."""

import ast
import graphlib

import pytest

from tests.needs import ROOT

PACKAGE = ROOT / "uci_engine"
LAYERS = (
    "core errors resources version",
    "formats options pages",
    "evaluation search",
    "classic kernel",
    "native",
    "heuristics",
    "play",
    "engine",
    "__init__ lab review uci",
    "study",
    "cli",
    "__main__",
)
LAYER_OF = {part: number for number, parts in enumerate(LAYERS) for part in parts.split()}


def dotted(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def part_of(module):
    return module.split(".")[1] if "." in module else "__init__"


@pytest.fixture(scope="module")
def imports():
    """For each module, the modules that it imports, in functions too."""
    paths = {dotted(path): path for path in PACKAGE.rglob("*.py")}
    found = {module: set() for module in paths}
    for module, path in paths.items():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                found[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                found[module] |= {name if name in paths else node.module for name in names}
    return found


def test_every_part_has_a_layer(imports):
    assert set(map(part_of, imports)) == LAYER_OF.keys()


@pytest.mark.parametrize("part", LAYER_OF)
def test_imports_point_downwards(imports, part):
    used = {other for module in imports if part_of(module) == part for other in imports[module]}
    parts = {part_of(module) for module in used & imports.keys()} - {part}
    assert not {other for other in parts if LAYER_OF[other] >= LAYER_OF[part]}


def test_there_is_no_import_cycle(imports):
    assert set(graphlib.TopologicalSorter(imports).static_order()) >= imports.keys()


def test_the_root_keeps_little_but_the_public_api():
    assert len([path for path in PACKAGE.glob("*.py") if not path.name.startswith("__")]) <= 7


def test_only_native_and_heuristics_import_the_compiler(imports):
    users = {
        module for module in imports for used in imports[module] if used.startswith(("numba", "llvmlite"))
    }
    assert set(map(part_of, users)) <= {"native", "heuristics"}
