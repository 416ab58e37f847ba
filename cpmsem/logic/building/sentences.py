"""From a tree of abstract boxes to its graph."""

from collections.abc import Callable
from functools import reduce

from cpmsem.diagrams import Term
from cpmsem.diagrams.tree import BoxError
from cpmsem.errors import LimitError
from cpmsem.grammar import Word
from cpmsem.grammar.traits import Traits
from cpmsem.logic.building.binding import Inaccessible, with_scopes_taken
from cpmsem.logic.building.clauses import Builder
from cpmsem.logic.building.logical_form import logical_form
from cpmsem.logic.building.nominals.names import subject_names
from cpmsem.logic.building.nominals.plurals import leaves_number_open
from cpmsem.logic.building.scene import Scene
from cpmsem.logic.graph import Graph, Link, Region


def graph_of(
    term: Term, word_of: Callable[[int, str], Word], traits_of: Traits, kind: str = "clause"
) -> Graph:
    """The graph of a ``"clause"``, a ``"noun"`` phrase or a ``"predicate"``.

    A phrase's head is marked, so that "owner of a dog" is not placed under "dog".
    """
    builder = Builder(word_of, traits_of)
    given = builder.given

    def mark(referent: int, region: Region) -> None:
        region.links.append(Link("head", referent, referent))

    try:
        builder.hints.leaves_number_open = leaves_number_open(builder.lexis, term)
        term = with_scopes_taken(logical_form(builder.lexis, term))
        given.subject_names = subject_names(term)
        for sentence in term.args if term.box == "text" else (term,):
            sheet = builder.begin_sentence()
            if kind == "clause":
                builder.say(sentence, None, sheet, Scene())
            elif kind == "noun":
                builder.quantify(sentence, sheet, Scene(), mark)
            else:
                mark(head := builder.new(sheet), sheet)
                builder.say(sentence, head, sheet, Scene())
    except RecursionError:
        raise LimitError("the sentence nests too deeply; split it into shorter ones.") from None
    builder.finish()
    graph = Graph(
        reduce(Region.absorb, builder.sheets, Region()),
        (*given.regions.values(),),
        tuple(region for referent, region in given.regions.items() if referent in given.sure),
        frozenset(given.proper),
        (*builder.postulates.values(),),
        (*builder.sheets,) if term.box == "text" else (),
        builder.hints,
    )
    if unbound := graph.whole.free:
        if anaphors := unbound & given.anaphors.keys():
            raise Inaccessible(given.anaphors[min(anaphors)])
        raise BoxError("a phrase speaks of something outside the scope that introduces it")
    if implied := builder.hints.implied:
        # Rewording a clause may move an antecedent out of its anaphor's reach.
        outermost = frozenset(graph.whole.referents)
        implied[:] = [each for each in implied if each.claim.free <= outermost]
    return graph
