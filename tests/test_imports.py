"""No module of the package imports itself, by any route, and ``import cpmsem`` stays light."""

import ast
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "cpmsem").rglob("*.py")
}


def running(node):
    """The nodes that can run: those in functions too, but none that only a type checker reads."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not (isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING"):
            yield from running(child)


def imported(source):
    for node in running(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in MODULES else node.module


def test_imports_in_functions_count_and_those_for_types_do_not():
    source = "if TYPE_CHECKING:\n import a\ndef f():\n from cpmsem import errors, english"
    assert list(imported(source)) == ["cpmsem.errors", "cpmsem"]


def test_there_is_no_import_cycle():
    graph = {name: set(imported(path.read_text("utf-8"))) for name, path in MODULES.items()}
    try:
        order = list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        pytest.fail(" is imported by ".join(error.args[1]))
    assert order.index("cpmsem.rich") < order.index("cpmsem.cards") < order.index("cpmsem")


def test_no_module_is_imported_by_a_string_that_hides_it_from_that_check():
    # The package's own lazy attributes are the top of the graph, so they can close no cycle.
    calls = [
        f"{name}: {ast.unparse(node)}"
        for name, path in MODULES.items()
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and name != "cpmsem"
        if ast.unparse(node.func).endswith(("import_module", "__import__"))
        if "cpmsem" in ast.unparse(node) or "__package__" in ast.unparse(node)
    ]
    assert calls == []


def test_a_verdict_loads_no_drawing_code_and_no_heavy_library():
    program = "import sys, cpmsem; cpmsem.english().entails('dog', 'cat'); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    ours = {f"cpmsem.{name}" for name in ("cards", "display", "notebook", "playground", "plots")}
    theirs = {"discopy", "ipywidgets", "matplotlib", "nltk", "scipy", "torch"}
    assert (ours | theirs) & set(output.split()) == set()
