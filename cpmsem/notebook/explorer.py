"""``cpmsem.explore``: the way into the explorer, which needs ipywidgets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from cpmsem.diagrams import CompositionLike
from cpmsem.errors import MissingExtraError, UsageError
from cpmsem.files import PathLike
from cpmsem.model import Model
from cpmsem.notebook.exploration import EXAMPLE, Models

if TYPE_CHECKING:
    from cpmsem.notebook.widget import Explorer


def explore(
    premise: str | Sequence[str] = "",
    hypothesis: str = "",
    *,
    model: Model | PathLike = "english",
    compositions: Iterable[CompositionLike] = (),
    **options: Any,
) -> Explorer:
    """A widget in which to type sentences, and switch composition, reading and view.

    ``premise`` is a text or a list of premises, and ``hypothesis`` a text. ``model`` is a grammar's
    name or path, which goes to ``cpmsem.load`` with the ``options``, or a Model, whose words then
    serve every composition that can use them. ``compositions`` adds your own to the menu.
    """
    if find_spec("ipywidgets") is None:
        raise MissingExtraError(
            'the explorer needs ipywidgets: in a clone of cpmsem, pip install ".[notebook]".'
        )
    from cpmsem.notebook.widget import Explorer

    premises = list(premise) if isinstance(premise, list | tuple) else [premise]
    if not all(isinstance(each, str) for each in (*premises, hypothesis)):
        raise UsageError("give the premise and the hypothesis as text, and a model as model=.")
    if isinstance(compositions, str) or not isinstance(compositions, Iterable):
        raise UsageError("compositions is a list; to start with one, give it as composition=.")
    models = Models(model, compositions, **options)
    if models.first.grammar.name == "english" and not (premise or hypothesis):
        return Explorer(models, *EXAMPLE)
    return Explorer(models, "\n".join(map(str, premises)), hypothesis)
