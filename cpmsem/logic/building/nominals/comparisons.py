"""Comparatives and superlatives, as links on a scale, with the postulates of an order."""

from __future__ import annotations

from collections.abc import Iterable

from cpmsem.diagrams import NEITHER, Term
from cpmsem.diagrams.boxes import DEGREES
from cpmsem.logic.building.lexis import Lexis, values
from cpmsem.logic.building.nominals.counting import bound
from cpmsem.logic.building.nominals.shapes import UNIT, core, layers, without
from cpmsem.logic.building.scene import Scene
from cpmsem.logic.building.scribe import Scope, Scribe
from cpmsem.logic.graph import SAME, Concept, Link, Opaque, Region


def degree_in(term: Term) -> Term | None:
    return next((each for each in term.walk() if each.box == "degree"), None)


def compare(scribe: Scribe, term: Term, subject: int, region: Region, scene: Scene) -> None:
    """Say ``than(degree, standard)`` of the subject. Its label is the respect, if it has one."""
    measure, standard = term.args
    degree = degree_in(measure) or Term("degree", (measure,), ("more",))
    respects = [*term.labels, *([f"[{scene.tense}]"] if scene.tense else [])]
    if scene.attributive and scene.standard and not _is_dimension(scribe.lexis, degree.args[0]):
        respects.append(f"({scene.standard.lemma})")
    scale = _scale(scribe, degree.args[0], respects)

    def exceeds(other: int, where: Region) -> None:
        where.links.append(_link(degree.role, scale, subject, other))
        if measure.box == "product":
            # "two inches taller" is taller, and by an amount that only the same words state.
            amount = f"{scale} {degree.role} {scribe.lexis.spelled(measure.args[1])}"
            where.links.append(Link(amount, subject, other))

    # Taller than any girl, or than Ann or Sue, is taller than each.
    if standard.box in ("any", "or"):
        standard = standard._replace(box="all" if standard.box == "any" else "and")
    elif any(layer.args[1].role == "value" for layer in layers(standard)):
        # "six feet" is one point on the scale, whenever it is named.
        standard = Term("the", (standard,), word=standard.word)
    noun = standard.args[0] if standard.box == "all" else UNIT
    if others := [x for x in layers(noun) if "other" in scribe.lexis.traits(_bare(x.args[1]))]:
        # "every other boy" is every boy but the subject.
        def unless_same(other: int, where: Region) -> None:
            where.deny(Region(links=[Link(SAME, other, subject)]))
            scribe.negate(where, lambda r: exceeds(other, r))

        scribe.negate(region, lambda r: scribe.some(without(noun, others), r, scene, unless_same))
        return
    scribe.quantify(standard, region, scene, exceeds)


def amount(scribe: Scribe, term: Term, region: Region, scene: Scene, scope: Scope) -> None:
    """A noun phrase such as "more dogs than cats", which only says that there are some."""
    measure, standard = term.args
    degree = degree_in(measure) or UNIT
    noun = core(measure) if measure.box != "product" else measure.args[0]
    label = " ".join([degree.role, *map(scribe.lexis.spelled, (*measure.args[1:], standard))])
    region.opaques.append(bound(scribe, label, noun, (NEITHER, NEITHER), scene, scope))
    if degree.role == "more":
        scribe.some(noun, region, scene, scope)


def selectors(lexis: Lexis, noun: Term) -> list[Term]:
    """The layers of a noun that pick from all that the others describe: "tallest", "only"."""
    return [layer for layer in layers(noun) if _selects(lexis, _bare(layer.args[1]))]


def sole_layers(lexis: Lexis, noun: Term) -> list[Term]:
    return [layer for layer in layers(noun) if "sole" in lexis.traits(_bare(layer.args[1]))]


def select(
    scribe: Scribe, noun: Term, referent: int, region: Region, scene: Scene, unique: bool
) -> None:
    """Say that the referent is what the noun's selectors pick from its class."""
    lexis = scribe.lexis
    chosen = selectors(lexis, noun)
    kind = without(noun, chosen)
    words = [_bare(layer.args[1]) for layer in chosen]
    traits = lexis.traits(words[0])
    if unique and len(words) == 1 and core(kind).box != "unit" and "selective" not in traits:
        scribe.negate(region, lambda r: _rival(scribe, words[0], kind, referent, r, scene))
        return
    # No other class will do: the first woman on the moon is not the first woman.
    inside = Region(licensed=True)
    scribe.describe(kind, scribe.new(inside), inside, scene)
    label = " ".join(f"{word.role} {lexis.spelled(word)}".strip() for word in words)
    region.opaques.append(Opaque(label, ((inside, NEITHER),), referent))
    if (
        unique
        and len(words) == 2
        and "later" in traits
        and "selective" not in lexis.traits(words[1])
    ):
        _rival(scribe, words[1], kind, referent, region, scene)


def is_yet_to_be(lexis: Lexis, noun: Term, chosen: list[Term]) -> bool:
    """The next house is a house, but the next president is not yet a president."""
    is_later = any("prospective" in lexis.traits(_bare(layer.args[1])) for layer in chosen)
    return is_later and "post" in lexis.traits(core(noun))


def _rival(
    scribe: Scribe, selector: Term, kind: Term, referent: int, region: Region, scene: Scene
) -> None:
    """Say that another of the class is not outdone by the referent."""
    rival = scribe.new(region)
    scribe.describe(kind, rival, region, scene)
    region.deny(Region(links=[Link(SAME, rival, referent)]))
    if "sole" not in scribe.lexis.traits(selector):
        quality = selector.args[0] if selector.box == "degree" else selector
        head = scribe.head(kind)
        relative = head and not _is_dimension(scribe.lexis, quality)
        scale = _scale(scribe, quality, [f"({head.lemma})"] if head and relative else [])
        order = selector.role if selector.box == "degree" else "most"
        region.deny(Region(links=[_link(order, scale, referent, rival)]))


def _bare(modifier: Term) -> Term:
    """An adjective without the product that makes it relative to its noun."""
    is_wrapped = modifier.role == "relative" and modifier.args[0].box == "unit"
    return modifier.args[1] if is_wrapped else modifier


def _selects(lexis: Lexis, modifier: Term) -> bool:
    if modifier.box == "word":
        selects = not lexis.traits(modifier).isdisjoint(("selective", "sole"))
        return selects or lexis.word(modifier).form == "superlative"
    return modifier.box == "degree" and modifier.role in ("most", "least")


def _is_dimension(lexis: Lexis, quality: Term) -> bool:
    """Whether one scale serves every noun: the taller cook is taller, the better one not better."""
    return "dimension" in lexis.traits(_bare(quality))


def _link(order: str, scale: str, first: int, second: int) -> Link:
    relation, backwards = DEGREES[order]
    ends = (second, first) if backwards else (first, second)
    return Link(f"{relation} {scale}", *ends)


def _scale(scribe: Scribe, quality: Term, respects: list[str]) -> str:
    """The name of the scale on which a quality is measured. Its postulates are noted."""
    quality = _bare(quality)
    traits = scribe.lexis.traits(quality)
    name = next(iter(values(traits, "scale")), scribe.lexis.spelled(quality))
    scale = " ".join([name, *respects]).strip()
    _order(scribe, scale)
    for opposite in values(traits, "converse"):
        converse = " ".join([opposite, *respects])
        for relation in ("more", "as"):
            _rule(scribe, [(f"{relation} {scale}", 0, 1)], (f"{relation} {converse}", 1, 0))
    if not respects:
        for lemma in values(traits, "positive"):
            _carries_up(scribe, scale, Concept(lemma, "a"))
    return scale


def _order(scribe: Scribe, scale: str) -> None:
    more, level = f"more {scale}", f"as {scale}"
    _rule(scribe, [(more, 0, 1)], (level, 0, 1))
    _rule(scribe, [(more, 0, 1), (level, 1, 0)], None)
    _rule(scribe, [(level, 0, 1), (level, 1, 2)], (level, 0, 2))
    _rule(scribe, [(more, 0, 1), (level, 1, 2)], (more, 0, 2))
    _rule(scribe, [(level, 0, 1), (more, 1, 2)], (more, 0, 2))


def _rule(
    scribe: Scribe, conditions: Iterable[tuple[str, int, int]], result: tuple[str, int, int] | None
) -> None:
    """Postulate that any things with these links have that one too, or that none have them."""
    key = (*conditions, result)
    if key not in scribe.postulates:
        rule = Region()
        things = [scribe.new(rule) for _ in range(max(max(each[1:]) for each in conditions) + 1)]
        rule.links += (Link(role, things[a], things[b]) for role, a, b in conditions)
        if result:
            rule.deny(Region(links=[Link(result[0], things[result[1]], things[result[2]])]))
        scribe.postulates[key] = Region(negations=[rule])


def _carries_up(scribe: Scribe, scale: str, positive: Concept) -> None:
    """Postulate that whatever is as fast as something fast is fast."""
    if (scale, positive) not in scribe.postulates:
        rule = Region()
        upper, lower = scribe.new(rule), scribe.new(rule)
        rule.links.append(Link(f"as {scale}", upper, lower))
        rule.blocks[lower] = [positive]
        rule.deny(Region(blocks={upper: [positive]}))
        scribe.postulates[scale, positive] = Region(negations=[rule])
