"""Regrouping a sketch where another parser's habits would give a word the wrong scope.

Each rule moves cups or retypes neighbours, and applies only where the grammar's entries ask for it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import inf

from cpmsem.diagrams import Network, fragment
from cpmsem.errors import ParseError
from cpmsem.grammar import Grammar, Type
from cpmsem.interop.adapters import fits
from cpmsem.interop.lookup import SILENT, cheapest, uses
from cpmsem.interop.sketch import Port, Sketch, Slot

_LONGEST_PHRASE = 6
_VERB_PHRASE = Type("n.r @ s")
_BEFORE_A_CLAUSE, _AFTER_A_CLAUSE = Type("s @ s.l"), Type("s.r @ s")
_PREDICATE = Type("p")
_DETERMINERS = (Type("n @ n.l"), Type("n @ n.l @ n"))
_PARTICLE = "p[particle]"
# The boxes of a subject that means the same on either side of a negation, or of one whose
# determiner has been rewritten away.
_SCOPELESS = {"word", "name", "the", "product", "pronoun"}

Links = dict[Port, Port]
Rule = Callable[[Grammar, Sketch, Links, int], Sketch | None]


def regrouped(grammar: Grammar, sketch: Sketch, from_lambeq: bool = False) -> Sketch:
    """The sketch after every rule. Phrases are sought again once their parts are side by side."""
    rules: list[Rule] = [_phrase, _particle, _uncrossed, _under_the_subject]
    if from_lambeq:
        rules.append(_after_normal_form)
    for rule in (*rules, _pronoun, _under_the_determiner, _phrase):
        position, links = len(sketch.slots) - 1, sketch.links()
        while position >= 0:
            has_meaning = sketch.slots[position].word is not None
            changed = None if has_meaning else rule(grammar, sketch, links, position)
            if changed is None:
                position -= 1
            else:
                sketch, links = changed, changed.links()
    return sketch


def as_predicate(grammar: Grammar, sketch: Sketch) -> Sketch:
    """A verb phrase of type nʳ·s, such as an imperative, at the type p."""
    for position, slot in enumerate(sketch.slots):
        for port in range(len(slot.wires) - 1):
            is_open = slot.wires[port : port + 2] == sketch.rest.outputs
            if is_open and not slot.word and slot.type[port : port + 2] == _VERB_PHRASE:
                gap, clause = sketch.rest.outputs
                predicate = _fused(slot, port, _PREDICATE, clause)
                if uses(grammar, predicate):
                    rest = _with_predicate_wire(sketch.rest, clause, gap)
                    slots = sketch.with_slots({position: predicate}).slots
                    return Sketch(slots, replace(rest, outputs=(clause,)), lacks_subject=True)
    return sketch


def as_command(sketch: Sketch) -> Sketch:
    """A predicate under the silent word that makes a sentence of it, as in text."""
    whole = _spare_wire(sketch)
    command = Slot(SILENT, Type("s @ p.l"), (whole, *sketch.rest.outputs))
    nodes = tuple(node._replace(word=node.word + 1) for node in sketch.rest.nodes)
    bases = {**sketch.rest.bases, whole: command.type[0].base}
    return Sketch((command, *sketch.slots), Network(nodes, (whole,), bases))


def imperative(grammar: Grammar, first: Slot) -> Slot:
    """A first word that is typed to have a subject on its left, as a predicate."""
    predicate = first._replace(type=_PREDICATE @ Type(first.type[2:]))
    return predicate if first.type[:2] == _VERB_PHRASE and uses(grammar, predicate) else first


def _fused(slot: Slot, port: int, type: Type, wire: int) -> Slot:
    """The slot with one wire in place of the two from ``port`` on."""
    return slot._replace(
        type=Type((*slot.type[:port], *type, *slot.type[port + 2 :])),
        wires=(*slot.wires[:port], wire, *slot.wires[port + 2 :]),
    )


def _with_predicate_wire(rest: Network, kept: int, gone: int) -> Network:
    bases = {wire: base for wire, base in rest.bases.items() if wire != gone}
    return replace(rest, bases={**bases, kept: _PREDICATE[0].base})


def _particle(grammar: Grammar, sketch: Sketch, links: Links, position: int) -> Sketch | None:
    """lambeq writes every p as nʳ·s, but "up" in "picks it up" is part of the verb."""
    particle = sketch.slots[position]
    place, port = links.get((position, 1), (position, 0))
    if particle.type != _VERB_PHRASE or links.get((position, 0)) != (place, port + 1):
        return None
    if place >= position or sketch.slots[place].word:
        return None
    gap, wire = particle.wires
    particle = _fused(particle, 0, _PREDICATE, wire)
    verb = _fused(sketch.slots[place], port, _PREDICATE.l, wire)
    offers = {use.marks[0] for use in uses(grammar, particle)}
    if _PARTICLE not in offers & {use.marks[port] for use in uses(grammar, verb)}:
        return None
    slots = sketch.with_slots({position: particle, place: verb}).slots
    return Sketch(slots, _with_predicate_wire(sketch.rest, wire, gap))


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
        # The "of the" of "Republic of the Congo" is no phrase between other words.
        together = [use for use in together if use.word.pos != "name" or len(use.marks) == 1]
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
    changed = {
        position - 1: retyped[0]._replace(wires=(*adverb.wires[2:], between)),
        position: retyped[1]._replace(wires=(between, *verb.wires[2:])),
    }
    return Sketch(
        sketch.with_slots(changed).slots, _with_predicate_wire(sketch.rest, between, gone)
    )


def _under_the_subject(
    grammar: Grammar, sketch: Sketch, links: Links, position: int
) -> Sketch | None:
    """lambeq's rewriter passes the subject's wire over "not", which would then deny the subject."""
    if sketch.slots[position].type != _BEFORE_A_CLAUSE:
        return None
    verb = _verb_of(sketch, links, (position, 1))
    if verb is None or links[verb][0] >= position:
        return None
    return _on_the_verb_phrase(grammar, sketch, position, verb)


def _after_normal_form(
    grammar: Grammar, sketch: Sketch, links: Links, position: int
) -> Sketch | None:
    """lambeq's normal form leaves that "not" before the subject, or after the whole clause."""
    adverb = sketch.slots[position]
    if adverb.type not in (_BEFORE_A_CLAUSE, _AFTER_A_CLAUSE) or uses(grammar, adverb):
        return None
    is_before = adverb.type == _BEFORE_A_CLAUSE
    if (verb := _verb_of(sketch, links, (position, int(is_before)))) is None:
        return None
    subject = _words_behind(links, verb)
    # After "might sleep", it may have stood between the two.
    follows_two_verbs = not is_before and _BEFORE_A_CLAUSE[1] in sketch.slots[verb[0]].type
    if follows_two_verbs or not _is_scopeless(grammar, sketch, subject):
        return None
    if (moved := _on_the_verb_phrase(grammar, sketch, position, verb)) is None:
        return None
    slots = [*moved.slots]
    slots.insert(max(subject) + (position > max(subject)), slots.pop(position))
    return replace(moved, slots=tuple(slots))


def _on_the_verb_phrase(
    grammar: Grammar, sketch: Sketch, position: int, subject: Port
) -> Sketch | None:
    """The sketch in which a modifier of the clause takes the subject in the verb's stead."""
    (place, port), gap = subject, _spare_wire(sketch)
    adverb, verb = sketch.slots[position], sketch.slots[place]
    clauses = adverb.wires if adverb.type == _BEFORE_A_CLAUSE else adverb.wires[::-1]
    adverb = adverb._replace(
        type=_VERB_PHRASE @ _VERB_PHRASE.l, wires=(verb.wires[port], *clauses, gap)
    )
    verb = verb._replace(wires=(*verb.wires[:port], gap, *verb.wires[port + 1 :]))
    return sketch.with_slots({position: adverb, place: verb}) if uses(grammar, adverb) else None


def _verb_of(sketch: Sketch, links: Links, clause: Port) -> Port | None:
    """The subject's port on the verb whose clause goes into the port ``clause``."""
    # The clause may have been through modifiers, which the subject's wire passes over too.
    for _ in sketch.slots:
        if clause not in links:
            return None
        place, port = links[clause]
        clause, pair = (place, port - 1), sketch.slots[place].type[port - 1 : port + 1]
        if pair != _AFTER_A_CLAUSE:
            return clause if pair == _VERB_PHRASE and clause in links else None
    return None


def _words_behind(links: Links, port: Port) -> set[int]:
    """The positions of the phrase that plugs into a port."""
    found: set[int] = set()
    reached = {links[port][0]}
    while reached:
        found |= reached
        reached = {to for (at, _), (to, _) in links.items() if at in reached} - found - {port[0]}
    return found


def _is_scopeless(grammar: Grammar, sketch: Sketch, subject: set[int]) -> bool:
    """A normal form no longer shows whether "not" was inside "every dog" or outside it."""
    best = [use for at in subject for use in uses(grammar, sketch.slots[at])[:1]]
    boxes = {node.box for use in best for node in fragment(use.word.entry).nodes}
    return not sketch.rest.nodes and boxes <= _SCOPELESS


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
