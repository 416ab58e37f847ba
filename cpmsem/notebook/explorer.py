"""``cpmsem.explore``: the way into the explorer, which needs ipywidgets."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from cpmsem.diagrams import COMPOSITIONS
from cpmsem.errors import MissingExtraError, UsageError
from cpmsem.files import PathLike
from cpmsem.model import Model
from cpmsem.model.worlds import load

if TYPE_CHECKING:
    from cpmsem.notebook.widget import Explorer

_EXAMPLE = ("no dogs chase cats", "no poodles chase black cats")


def explore(
    premise: str = "", hypothesis: str = "", *, model: Model | PathLike = "english", **options: Any
) -> Explorer:
    """A widget in which to type two sentences, and switch composition, reading and view.

    ``model`` is a grammar's name or path, which goes to ``cpmsem.load`` with the ``options``, or a
    Model, whose words then serve every composition that can use them.
    """
    if find_spec("ipywidgets") is None:
        raise MissingExtraError(
            'the explorer needs ipywidgets: in a clone of cpmsem, pip install ".[notebook]".'
        )
    from cpmsem.notebook.widget import Explorer

    if not (isinstance(premise, str) and isinstance(hypothesis, str)):
        raise UsageError("give the premise and the hypothesis as text, and a model as model=.")
    if isinstance(model, Model) and options:
        raise UsageError(f"a Model is already made, so omit {', '.join(options)}.")
    first = model if isinstance(model, Model) else load(model, **options)
    if first.grammar.name == "english" and not (premise or hypothesis):
        premise, hypothesis = _EXAMPLE

    made = {first.composition.name: first}

    def under(name: str) -> Model:
        if name not in made:
            if isinstance(model, Model):
                made[name] = model.with_composition(name)
            else:
                made[name] = load(model, **{**options, "composition": name})
        return made[name]

    names = list(dict.fromkeys([first.composition.name, *COMPOSITIONS]))
    return Explorer(under, names, premise, hypothesis)
