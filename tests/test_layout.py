"""Rules about the source: imports point one way, and no integer's size is left to the platform."""

import ast
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from .conftest import ROOT

#: Each part imports only those before it.
PARTS = [
    "version",
    "base",
    "tables",
    "text",
    "lexicon",
    "scoring",
    "metrics",
    "corpora",
    "builders",
    "evaluation",
    "pipeline",
    "reports",
    "cli",
]
PACKAGE = ROOT / "spacy_emolex"
PATHS = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in sorted(PACKAGE.rglob("*.py"))
}
TREES = {name: ast.parse(path.read_text("utf-8")) for name, path in PATHS.items()}
INNER = [name for name in PATHS if name not in ("spacy_emolex.__init__", "spacy_emolex.__main__")]


def imports_of(module):
    """The package's own modules that one imports anywhere, inside functions too."""
    names = []
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            names += [name if (name := f"{source}.{alias.name}") in PATHS else source for alias in node.names]
    return {
        name if name in PATHS else f"{name}.__init__"
        for name in names
        if name.split(".")[0] == "spacy_emolex"
    }


def part_of(module):
    return module.split(".")[1]


def test_every_module_is_in_a_part():
    assert set(map(part_of, INNER)) == set(PARTS)


@pytest.mark.parametrize("part", PARTS)
def test_a_part_imports_only_those_before_it(part):
    allowed = PARTS[: PARTS.index(part) + 1]
    own = [module for module in INNER if part_of(module) == part]
    assert [
        (module, name) for module in own for name in imports_of(module) if part_of(name) not in allowed
    ] == []


def test_no_modules_import_each_other():
    graph = {module: imports_of(module) for module in INNER}
    # `Lexicon.load`, `export` and `to_bytes` reach their formats when they are called.
    graph["spacy_emolex.lexicon.table"] -= {
        f"spacy_emolex.lexicon.{name}" for name in ("loading", "native", "plain")
    }
    TopologicalSorter(graph).prepare()  # names any cycle


def test_the_core_names_its_integer_types():
    """With NumPy 1.26 on Windows, ``int`` and a bare ``arange`` have 32 bits."""
    calls = [
        (module, ast.unparse(node))
        for module in INNER
        if part_of(module) in ("text", "scoring", "pipeline") or module.endswith("base.arrays")
        for node in ast.walk(TREES[module])
        if isinstance(node, ast.Call)
    ]
    unnamed = re.compile(r"^np\.arange\((?!.*dtype=)|(astype\(|dtype=)(int|np\.int_|np\.uint)\b")
    assert [call for call in calls if unnamed.search(call[1])] == []
