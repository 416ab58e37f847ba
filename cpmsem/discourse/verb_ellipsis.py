"""A verb phrase or a clause that is left out: finding it, and copying it into place."""

from __future__ import annotations

from collections.abc import Iterator

from cpmsem.diagrams.phrases import ADJUNCT_ROLES
from cpmsem.discourse import agreement, predicates
from cpmsem.discourse.antecedents import distance_cost
from cpmsem.discourse.choices import CORRELATE, Option
from cpmsem.discourse.mentions import Mention, Parallel, Place, Predicate
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Wording
from cpmsem.discourse.phrases import spine, without_adjuncts
from cpmsem.discourse.record import DiscourseRecord

# The labels of an ellipsis box. One with a verb follows "did", a predicate follows "is", and any
# other label takes either. A perfect keeps its source's aspect, a gap its tense too, and a clause
# its subject as well.
# The input of a remnant is a noun phrase, which is all that is left of its clause.
VERB, PREDICATE, PERFECT = "verb", "predicate", "perfect"
GAP, CLAUSE, REMNANT = "gap", "clause", "remnant"
MAX_SOURCES = 8
EMBEDDED = NOT_LAST = UNLIKE = 3
# "Tom wanted to leave, and he did" does not just say again that he wanted to.
REPEATED = 6
# But "if Tom sings, Anna dances; and he does" affirms what was only supposed.
AFFIRMED = -3


def mark_pro_verbs(root: Node, wording: Wording) -> None:
    """Mark as an ellipsis the verb of "everyone that Tom did", which is parsed as a main verb."""
    for node in [each for each in root.walk() if each.is_product("object", "patient")]:
        phrase, verb = node.args
        if (phrase.box, verb.box) == ("unit", "word") and "pro-verb" in wording.traits(verb):
            node.wrap("ellipsis", (VERB,), verb.word)


def fill_verb_phrase(site: Node, place: Place, record: DiscourseRecord) -> tuple[Node, Place]:
    """Replace an ellipsis, and return what stands there now, which is still to be read."""
    if site.role == REMNANT:
        return site.replace(_round_remnant(site, record)), place
    options = [] if _is_literal(site, record.wording) else [*_options(site, place, record)]
    source: Predicate | None = record.choose_source(site, "verb phrase", options)
    if source is None:
        return site.replace(site.args[0]), place
    copy = _copy(source, site, record.wording)
    filled = site.replace(copy)
    filled.check_size("an ellipsis")
    if site.role == CLAUSE and source.subject:
        subject = Node("unit", word=site.word)
        subject.meaning = record.references.to(source.subject, place, site.word)
        filled.wrap("product", ("subject",), site.word, subject).args.reverse()
        place = place._replace(subject=source.subject)
    parallel = Parallel(source.subject and source.subject.referent, place.subject, site.word)
    claim = filled if place.claim is site else place.claim
    return filled, place._replace(claim=claim, parallel=parallel)


def _options(site: Node, place: Place, record: DiscourseRecord) -> Iterator[Option]:
    wording, above = record.wording, set(site.ancestors())
    last_subjects: dict[tuple[int, int], Mention | None] = {}
    for source in reversed(record.predicates[-MAX_SOURCES:]):
        core, peeled = predicates.without_auxiliaries(source, site.role in (PREDICATE, PERFECT))
        holds_site = not above.isdisjoint([source.node, *(a.args[1] for a in source.adjuncts)])
        if not (_suits(site, core, wording) and _may_copy(site, core, source, holds_site)):
            continue
        distance, level = record.sentence - source.sentence, (source.sentence, source.depth)
        is_followed = last_subjects.setdefault(level, source.subject) is not source.subject
        cost = (
            distance_cost(distance)
            + EMBEDDED * (source.depth > (0 if distance else place.depth))
            + NOT_LAST * (is_followed and source.region.is_open)
        )
        if _repeats(site, place, source, peeled):
            cost += REPEATED if source.region.is_open else AFFIRMED
        name = (distance, wording.in_sentence(core.word), source.depth)
        yield Option(name, cost, (wording.text(site.word), wording.phrase(core)), source)


def _suits(site: Node, core: Node, wording: Wording) -> bool:
    if without_adjuncts(core)[0].box == "ellipsis":
        return False
    follows_copula = predicates.follows_copula(core, wording)
    return {VERB: not follows_copula, PREDICATE: follows_copula}.get(site.role, True)


def _may_copy(site: Node, core: Node, source: Predicate, holds_site: bool) -> bool:
    """An ellipsis with a gap lies within its source. Another may, in an adverbial clause."""
    if _has_gap(site) or not holds_site:
        return _has_gap(site) == holds_site
    adjuncts = (each.args[1] for each in (*without_adjuncts(core)[1], *source.adjuncts))
    holders = (each for each in adjuncts if each in site.ancestors())
    return any(node.is_product("subject") for holder in holders for node in holder.walk())


def _repeats(site: Node, place: Place, source: Predicate, peeled: list[Node]) -> bool:
    """Whether the copy would be the same clause again."""
    if not (place.subject and source.subject) or predicates.dependents_above(site):
        return False
    marks = [
        {(n.box, *n.labels) for n in each} for each in (peeled, predicates.auxiliaries_above(site))
    ]
    return place.subject.referent is source.subject.referent and marks[0] == marks[1]


def _has_gap(site: Node) -> bool:
    return any((node.box, node.role) == ("unit", "gap") for node in site.walk())


def _is_literal(site: Node, wording: Wording) -> bool:
    """Whether the verb is a main verb, as in "did well" and "the work that Tom did"."""
    if _has_gap(site):
        head = spine(next((n for n in site.ancestors() if n.is_product("gap")), site))[-1]
        return head.box != "word" or "deed" in wording.traits(head)
    functions = (predicates.function(each, wording) for each in predicates.dependents_above(site))
    return site.role == VERB and predicates.MANNER in functions


def _copy(source: Predicate, site: Node, wording: Wording) -> Node:
    """The source with its clause's adverbials, less what the new clause says otherwise."""
    core, peeled = predicates.without_auxiliaries(source, site.role in (PREDICATE, PERFECT))
    keeps_tense = site.role in (GAP, CLAUSE)
    holder = Node("holder", [(source.node if keeps_tense else core).copy()])
    inner = next(node for node in holder.walk() if node.origin is core)
    for adjunct in source.adjuncts:
        inner = inner.wrap("product", adjunct.labels, adjunct.word, adjunct.args[1].copy())
    own = {predicates.function(n, wording): n for n in predicates.dependents_above(site)}
    # "Tom has no car and neither does Anna"; "Tom did not see anything but Anna did".
    is_denied = any(node.box == "not" for node in predicates.auxiliaries_above(site))
    was_denied = any(node.box == "not" for node in peeled) and not keeps_tense
    weakened = {box for box, applies in (("no", is_denied), ("any", was_denied)) if applies}
    above = set(site.ancestors())
    for node in list(predicates.backbone(holder.args[0], wording)):
        if node.box == "tense" and not keeps_tense:
            node.replace(node.args[0])
        elif predicates.is_dependent(node):
            phrase, function = predicates.dependent(node), predicates.function(node, wording)
            if phrase.origin in above and _has_gap(site):
                # "Bob met everyone that Tom did": what Tom met is the relative clause's own gap.
                phrase.replace(Node("unit", labels=("gap",), word=phrase.word))
            elif function == "object" and function in own and phrase.origin not in above:
                # The new object goes where the old one stood, which may be within an intension.
                outer = own.pop(function)
                phrase.replace(outer.args[0])
                outer.replace(outer.args[1])
            elif phrase.origin in above or function in own:
                node.replace(node.args[0 if node.role in ADJUNCT_ROLES else 1])
            elif phrase.box in weakened:
                phrase.box = "some"
    return holder.args[0]


def _round_remnant(site: Node, record: DiscourseRecord) -> Node:
    """The last clause, with a noun phrase for its subject or its object: the one most like it."""
    phrase, wording = site.args[0], record.wording
    source = next((s for s in reversed(record.predicates[-MAX_SOURCES:]) if not s.depth), None)
    if source is None or source.subject is None:
        return Node("be", [phrase], word=site.word)
    products = (n for n in predicates.backbone(source.node, wording) if predicates.is_dependent(n))
    objects = [n.args[0] for n in products if predicates.function(n, wording) == "object"]
    correlates = zip(("subject", "object"), [source.subject.node, *objects], strict=False)
    options = [
        Option(
            role,
            UNLIKE * _differences(phrase, other, wording),
            (wording.phrase(phrase), wording.phrase(other)),
            role,
        )
        for role, other in correlates
    ]
    role = record.choose(site, CORRELATE, options)
    kept = GAP if role == "subject" else CLAUSE
    rest = Node("ellipsis", [Node("unit", word=site.word)], (kept,), site.word)
    return Node("product", [phrase, rest], (role,), site.word)


def _differences(first: Node, second: Node, wording: Wording) -> int:
    """How unlike two noun phrases are. That one is of people counts for more than its form."""
    people = {agreement.names_people(each, wording) for each in (first, second)}
    names = {spine(each)[-1].box == "name" for each in (first, second)}
    return 2 * (len(people) - 1) + len(names) - 1
