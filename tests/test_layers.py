"""A part of the package imports only from its own layer and those below."""

import ast
from collections import defaultdict

import pytest

from tests.needs import ROOT

PACKAGE = ROOT / "uci_engine"
LAYERS = (
    "bits errors files limits options positions records resources scores searcher version",
    "book clock deepening evaluation formats levels lines pages results steering tablebase",
    "classic kernel",
    "__init__ bench engine player searchers",
    "lab review uci",
    "__main__ cli",
)
LAYER_OF = {part: number for number, parts in enumerate(LAYERS) for part in parts.split()}
APART = (2, 4)  # the parts of these layers do not import each other either


@pytest.fixture(scope="module")
def imports():
    """For each part, the dotted names that it imports, in functions too, split at the dots."""
    found = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        names = found[path.relative_to(PACKAGE).parts[0].removesuffix(".py")]
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names += [alias.name.split(".") for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                names += [[*node.module.split("."), alias.name] for alias in node.names]
    return found


def test_every_part_has_a_layer(imports):
    assert imports.keys() == LAYER_OF.keys()


@pytest.mark.parametrize("part", LAYER_OF)
def test_imports_point_downwards(imports, part):
    used = {name[1] for name in imports[part] if name[0] == "uci_engine" and len(name) > 1}
    highest = LAYER_OF[part] - (LAYER_OF[part] in APART)
    assert not {other for other in used - {part} if LAYER_OF.get(other, LAYER_OF["__init__"]) > highest}


def test_only_the_kernel_imports_the_compiler(imports):
    users = {part for part, names in imports.items() for name in names if name[0] in ("numba", "llvmlite")}
    assert users == {"kernel"}
