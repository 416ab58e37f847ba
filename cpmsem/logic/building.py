"""From a tree of abstract boxes to its graph."""

from collections.abc import Callable

from cpmsem.diagrams import Term
from cpmsem.errors import LimitError
from cpmsem.grammar import Word
from cpmsem.logic.binding import Inaccessible, with_scopes_taken
from cpmsem.logic.clauses import Builder
from cpmsem.logic.graph import Graph, Link, Region
from cpmsem.logic.scene import Scene
from cpmsem.logic.scribe import TraitsOf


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
        term = with_scopes_taken(term)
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
    graph = Graph(
        body,
        (*definites.values(),),
        tuple(definites[x] for x in builder.names),
        postulates=(*builder.postulates.values(),),
    )
    if builder.anaphors and (unbound := graph.whole.free & builder.anaphors.keys()):
        raise Inaccessible(builder.anaphors[min(unbound)])
    return graph
