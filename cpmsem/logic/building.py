"""From a tree of abstract boxes to its graph."""

from collections.abc import Callable

from cpmsem.diagrams import Term
from cpmsem.errors import LimitError
from cpmsem.grammar import Word
from cpmsem.logic.clauses import Builder
from cpmsem.logic.graph import Graph, Link, Region
from cpmsem.logic.referents import Scene, TraitsOf


def graph_of(
    term: Term, word_of: Callable[[int, str], Word], traits_of: TraitsOf, kind: str = "clause"
) -> Graph:
    """The graph of a ``"clause"``, a ``"noun"`` phrase or a ``"predicate"``.

    A phrase's head is marked, so that "owner of a dog" is not placed under "dog".
    """
    builder, body = Builder(word_of, traits_of), Region()

    def mark(referent: int, region: Region) -> None:
        region.links.append(Link("head", referent, referent))

    try:
        if kind == "clause":
            builder.say(term, None, body, Scene())
        elif kind == "noun":
            builder.quantify(term, body, Scene(), mark)
        else:
            mark(head := builder.new(body), body)
            builder.say(term, head, body, Scene())
    except RecursionError:
        raise LimitError("the sentence nests too deeply; split it into shorter ones.") from None
    definites = builder.definites
    return Graph(body, (*definites.values(),), tuple(definites[x] for x in builder.names))
