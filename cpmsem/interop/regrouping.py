"""Regrouping a sketch where another parser's habits would give a word the wrong scope.

Each rule moves cups or retypes neighbours, and applies only where the grammar's entries ask for it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import inf

from cpmsem.diagrams import Network
from cpmsem.errors import ParseError
from cpmsem.grammar import Grammar, Type
from cpmsem.interop.adapters import fits
from cpmsem.interop.lookup import cheapest, uses
from cpmsem.interop.sketch import Port, Sketch, Slot

_LONGEST_PHRASE = 6
_VERB_PHRASE = Type("n.r @ s")
_PREDICATE = Type("p")
_DETERMINERS = (Type("n @ n.l"), Type("n @ n.l @ n"))

Links = dict[Port, Port]
Rule = Callable[[Grammar, Sketch, Links, int], Sketch | None]


def regrouped(grammar: Grammar, sketch: Sketch) -> Sketch:
    """The sketch after every rule. Phrases are sought again once their parts are side by side."""
    for rule in (_phrase, _uncrossed, _under_the_subject, _pronoun, _under_the_determiner, _phrase):
        position, links = len(sketch.slots) - 1, sketch.links()
        while position >= 0:
            changed = (
                None if sketch.slots[position].word else rule(grammar, sketch, links, position)
            )
            if changed is None:
                position -= 1
            else:
                sketch, links = changed, changed.links()
    return sketch


def _spare_wire(sketch: Sketch) -> int:
    wires = (wire for slot in sketch.slots for wire in slot.wires)
    return 1 + max(sketch.rest.width, *sketch.rest.bases, *wires)


def _phrase(grammar: Grammar, sketch: Sketch, links: Links, start: int) -> Sketch | None:
    """Words that the grammar lists together are one: "can not" is not(can …), not can(not …)."""
    slots = sketch.slots
    for end in range(min(len(slots), start + _LONGEST_PHRASE), start + 1, -1):
        parts = slots[start:end]
        kept = [
            (slots[i].type[port], wire)
            for i in range(start, end)
            for port, wire in enumerate(slots[i].wires)
            if not start <= links.get((i, port), (-1,))[0] < end
        ]
        if any(part.word for part in parts) or len(kept) == sum(len(p.wires) for p in parts):
            continue
        text = " ".join(part.text for part in parts)
        if not grammar.uses(text, start == 0):
            continue
        whole = parts[0]._replace(
            text=text, type=Type(s for s, _ in kept), wires=tuple(wire for _, wire in kept)
        )
        together = uses(grammar, whole, start == 0)
        if together and together[0].cost <= _cost_apart(grammar, parts, start == 0):
            gone = {wire for part in parts for wire in part.wires} - {*whole.wires}
            bases = {wire: base for wire, base in sketch.rest.bases.items() if wire not in gone}
            rest = Network(sketch.rest.nodes, sketch.rest.outputs, bases)
            return Sketch((*slots[:start], whole, *slots[end:]), rest)
    return None


def _cost_apart(grammar: Grammar, parts: tuple[Slot, ...], initial: bool) -> float:
    try:
        return cheapest(grammar, Sketch(parts, Network((), (), {})), True, initial).cost
    except ParseError:
        return inf


def uncrossed_types(grammar: Grammar, verb: Slot, adverb: Slot) -> tuple[Slot, Slot] | None:
    """The types that put an adverb between a verb and its complement, if CCG has them crossed."""
    complement = Type(verb.type[2:])
    if verb.word or adverb.word or verb.type[:2] != _VERB_PHRASE or not complement:
        return None
    if adverb.type != _VERB_PHRASE.r @ _VERB_PHRASE:
        return None
    verb = verb._replace(type=_VERB_PHRASE @ _PREDICATE.l)
    adverb = adverb._replace(type=_PREDICATE @ complement)
    return (verb, adverb) if uses(grammar, verb) and uses(grammar, adverb) else None


def _uncrossed(grammar: Grammar, sketch: Sketch, links: Links, position: int) -> Sketch | None:
    """CCG has "not" modify "might run", by crossed composition. It belongs with "run"."""
    if [links.get((position, port)) for port in (0, 1)] != [(position - 1, 1), (position - 1, 0)]:
        return None
    verb, adverb = sketch.slots[position - 1 : position + 1]
    if (retyped := uncrossed_types(grammar, verb, adverb)) is None:
        return None
    # The subject's wire between the two is reused for the predicate, and the other one goes.
    between, gone = verb.wires[:2]
    bases = {**sketch.rest.bases, between: _PREDICATE[0].base}
    bases.pop(gone, None)
    changed = {
        position - 1: retyped[0]._replace(wires=(*adverb.wires[2:], between)),
        position: retyped[1]._replace(wires=(between, *verb.wires[2:])),
    }
    return replace(sketch.with_slots(changed), rest=replace(sketch.rest, bases=bases))


def _under_the_subject(
    grammar: Grammar, sketch: Sketch, links: Links, position: int
) -> Sketch | None:
    """lambeq's rewriter passes the subject's wire over "not", which would then deny the subject."""
    adverb = sketch.slots[position]
    if adverb.type != Type("s @ s.l"):
        return None
    place, port = position, 2
    # The clause may have been through modifiers, which the subject's wire passes over too.
    for _ in sketch.slots:
        if (place, port - 1) not in links:
            return None
        place, port = links[place, port - 1]
        verb = sketch.slots[place]
        if verb.type[port - 1 : port + 1] != Type("s.r @ s"):
            break
    subject = links.get((place, port - 1), (position,))[0]
    if verb.type[port - 1 : port + 1] != _VERB_PHRASE or subject >= position:
        return None
    gap = _spare_wire(sketch)
    adverb = adverb._replace(
        type=_VERB_PHRASE @ _VERB_PHRASE.l, wires=(verb.wires[port - 1], *adverb.wires, gap)
    )
    verb = verb._replace(wires=(*verb.wires[: port - 1], gap, *verb.wires[port:]))
    return sketch.with_slots({position: adverb, place: verb}) if uses(grammar, adverb) else None


def _misplaced_modifier(grammar: Grammar, sketch: Sketch, links: Links, at: Port) -> Port | None:
    """The input of the modifier that takes the noun phrase ``at``, if it wants a bare noun."""
    place, port = links.get(at, (-1, 0))
    modifier = sketch.slots[place]
    if place <= at[0] or modifier.word or modifier.type[port : port + 2] != Type("n.r @ n"):
        return None
    offers = [use.marks[at[1]] for use in uses(grammar, sketch.slots[at[0]], at[0] == 0)[:1]]
    wants = [use.marks[port] for use in uses(grammar, modifier)]
    agrees = any(fits(grammar, given, wanted) for given in offers for wanted in wants)
    return (place, port) if offers and wants and not agrees else None


def _under_the_determiner(
    grammar: Grammar, sketch: Sketch, links: Links, position: int
) -> Sketch | None:
    """CCG has "that barks" modify "every dog". It belongs with "dog"."""
    determiner = sketch.slots[position]
    # "everyone" holds its noun itself, and lends it to the modifiers.
    tail = next((t for t in _DETERMINERS if determiner.type[-len(t) :] == t), None)
    if tail is None:
        return None
    result = len(determiner.type) - len(tail)
    found = _misplaced_modifier(grammar, sketch, links, (position, result))
    if found is None or links.get((position, result + 1), (-1,))[0] == found[0]:
        return None
    place, port = found
    modifier = sketch.slots[place]
    between, noun, *lent = determiner.wires[result:]
    wires = (*determiner.wires[:result], modifier.wires[port + 1], between, *lent)
    moved = (*modifier.wires[:port], noun, between, *modifier.wires[port + 2 :])
    return sketch.with_slots(
        {position: determiner._replace(wires=wires), place: modifier._replace(wires=moved)}
    )


def _pronoun(grammar: Grammar, sketch: Sketch, links: Links, position: int) -> Sketch | None:
    """In "everyone who runs" and "none of the dogs", CCG's noun phrase is a determiner."""
    pronoun = sketch.slots[position]
    if pronoun.type != Type("n"):
        return None
    if (found := _misplaced_modifier(grammar, sketch, links, (position, 0))) is None:
        return None
    (place, port), spare = found, _spare_wire(sketch)
    modifier = sketch.slots[place]
    lending = pronoun._replace(type=_DETERMINERS[1], wires=(*pronoun.wires, spare, spare))
    if uses(grammar, lending):
        return sketch.with_slots({position: lending})
    determiner = pronoun._replace(type=_DETERMINERS[0], wires=(modifier.wires[1], *pronoun.wires))
    partitive = modifier._replace(
        type=Type(modifier.type[1:]), wires=(*pronoun.wires, *modifier.wires[2:])
    )
    if port or not (uses(grammar, determiner) and uses(grammar, partitive)):
        return None
    return sketch.with_slots({position: determiner, place: partitive})
