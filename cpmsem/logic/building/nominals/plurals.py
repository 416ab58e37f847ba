"""Which plurals distribute and which are groups, and what reciprocals say."""

from __future__ import annotations

from enum import IntEnum

from cpmsem.diagrams import Term
from cpmsem.diagrams.boxes import COUNTS
from cpmsem.logic.building.lexis import Lexis, values
from cpmsem.logic.building.licences import CORE_ROLES
from cpmsem.logic.building.nominals.counting import number_of
from cpmsem.logic.building.nominals.definites import LOOSE, WHOLE
from cpmsem.logic.building.nominals.predication import Predication, main_word, subject_of
from cpmsem.logic.building.nominals.shapes import (
    UNIT,
    conjuncts,
    core,
    distributed,
    is_bare,
    is_definite,
    layers,
    noun_of,
    related,
    replaced,
    unwrapped,
)
from cpmsem.logic.graph import IN_ANY_NUMBER


class Distributivity(IntEnum):
    """How a predicate holds of a plural. The more cautious reading is the greater."""

    EACH = 0
    EITHER = 1
    TOGETHER = 2


def is_several(lexis: Lexis, phrase: Term) -> bool:
    """Whether a conjunction or a bare numeral says that there is more than one."""
    phrase = unwrapped(phrase)
    if phrase.box == "count":
        return phrase.role == "cardinal" and number_of(lexis, phrase)[0] not in (None, 0, 1)
    parts = [unwrapped(part) for part in conjuncts(distributed(phrase) or phrase)]
    return len(parts) > 1 and all(
        part.box in ("some", "count") or is_definite(part) or is_bare(part) for part in parts
    )


def _is_plural(lexis: Lexis, phrase: Term) -> bool:
    if phrase.box == "count" and COUNTS[phrase.role][1] is not None:
        return False
    if phrase.box == "quantifier" and not set(phrase.labels[3:]) - {"minority"}:
        return False
    noun = noun_of(phrase)
    return is_several(lexis, phrase) or lexis.is_plural(core(noun)) or is_collection(lexis, noun)


def is_collection(lexis: Lexis, noun: Term) -> bool:
    return any("collection" in lexis.traits(layer.args[1]) for layer in layers(noun))


def leaves_number_open(lexis: Lexis, tree: Term) -> bool:
    """Whether no subject says how many act, as "a boy" does and "some boys" does not."""
    subjects = (t.args[0] for t in tree.walk() if t.role in ("subject", "agent") and t.args)
    for subject in map(unwrapped, subjects):
        noun = core(noun_of(subject))
        is_vague = lexis.is_plural(noun) or bool(noun.labels) or noun.box == "unit"
        if subject.box != "no" and not (is_vague and subject.box not in ("count", "quantifier")):
            return False
    return True


def read_as(lexis: Lexis, phrase: Term, reading: Distributivity) -> Term:
    """The noun phrase, in the box that its reading calls for."""
    if phrase.box in ("antecedent", "wide"):
        return phrase._replace(args=(read_as(lexis, phrase.args[0], reading),))
    if reading == Distributivity.TOGETHER and _is_plural(lexis, phrase):
        return Term("group", (phrase,), word=phrase.word)
    if reading == Distributivity.EITHER and is_several(lexis, phrase):
        return Term("either", (phrase,), word=phrase.word)
    if reading == Distributivity.EITHER and phrase.box == "the" and phrase.role in ("", WHOLE):
        loose = phrase._replace(labels=(LOOSE,))
        is_plural = lexis.is_plural(core(phrase.args[0]))
        return Term("either", (loose,), word=phrase.word) if is_plural else phrase
    return phrase


def with_plurals_read(lexis: Lexis, clause: Term, said: list[Predication]) -> Term:
    """The clause with each plural that lacks a licence to distribute marked as a group."""
    if not all(lexis.is_cautious(each.head) for each in said):
        return clause
    subject = subject_of(clause)
    arguments = (
        (phrase, read_as(lexis, phrase, _argument_reading(lexis, each, role, phrase, subject)))
        for each in said
        for role, phrase in each.arguments
    )
    changes = [(old, new) for old, new in arguments if new is not old]
    if not _is_plural(lexis, unwrapped(subject)):
        return replaced(clause, *changes) if changes else clause
    if len(said) == 1 and (paired := _in_pairs(lexis, clause, said[0])):
        return paired
    reading = max(_subject_reading(lexis, each, subject) for each in said)
    apart = [pair for each in said for pair in _without_togetherness(lexis, each)]
    together = replaced(
        clause, (subject, read_as(lexis, subject, Distributivity.TOGETHER)), *changes
    )
    if not apart:
        marked = read_as(lexis, subject, reading)
        read = replaced(clause, (subject, marked), *changes)
        # What neither Tom nor Anna did, they did not do together.
        is_denied = said[0].passed("not") and said[0].object and reading == Distributivity.EACH
        if is_denied and len(named := [*conjuncts(subject)]) > 1 and all(map(is_definite, named)):
            return Term("and", (read, Term("implied", (together,))))
        if unwrapped(marked).box == "either" and not said[0].passed("not"):
            # Either way some did it, if "some" need not mean one alone.
            parts = distributed(unwrapped(subject))
            some = Term("some", (noun_of(subject),), word=subject.word)
            some = Term("or", (*conjuncts(parts),)) if parts else some
            vaguely = Term("implied", (replaced(clause, (subject, some)),), (IN_ANY_NUMBER,))
            return Term("and", (read, vaguely))
        return read
    if reading != Distributivity.EACH or any(each.passed("not") for each in said):
        return together
    # Those who walk together walk.
    return Term("and", (together, replaced(clause, *apart)))


def _without_togetherness(lexis: Lexis, said: Predication) -> list[tuple[Term, Term]]:
    """What to replace to rid a predicate of "together" and "each other"."""
    adverbs = [each for each in said.adverbials if "collective" in lexis.traits(each.args[1])]
    reciprocals = [phrase for _, phrase in said.arguments if _is_reciprocal(lexis, phrase)]
    return [(each, each.args[0]) for each in adverbs] + [
        (phrase, Term("some", (UNIT,))) for phrase in reciprocals
    ]


def _is_reciprocal(lexis: Lexis, phrase: Term) -> bool:
    return "reciprocal" in lexis.traits(noun_of(phrase))


def _subject_reading(lexis: Lexis, said: Predication, subject: Term) -> Distributivity:
    if said.head.box == "be":
        noun = core(noun_of(said.head.args[0]))
        is_one = noun.box == "word" and not lexis.is_plural(noun)
        is_counted = said.head.args[0].box in ("some", "the") and is_one
        is_mutual = values(lexis.traits(noun), "mutual") and not layers(noun_of(said.head.args[0]))
        return Distributivity.TOGETHER if is_counted or is_mutual else Distributivity.EACH
    word = main_word(said)
    traits = lexis.traits(word)
    if said.passed("passive"):
        return Distributivity.TOGETHER if "collects" in traits else Distributivity.EACH
    complete = said.object is not None or any(
        role in values(traits, "mutual") for role, _ in said.arguments
    )
    if "joint" in traits or ("collective" in traits and not complete):
        return Distributivity.TOGETHER
    if word.box == "word" and lexis.concept(word).pos == "v":
        return _agent_reading(lexis, said, said.object)
    of_collection = "dimension" in traits and is_collection(lexis, noun_of(subject))
    return Distributivity.TOGETHER if of_collection else Distributivity.EACH


def _agent_reading(lexis: Lexis, said: Predication, theme: Term | None) -> Distributivity:
    """Whether each of several does what they are said to do to ``theme``."""
    traits = lexis.traits(main_word(said))
    if said.passed("not") or said.passed("aspect") or theme is None:
        return Distributivity.EACH
    theme = unwrapped(theme.args[0] if theme.box == "only" else theme)
    is_measured = any(term.box == "count" for term in (theme, *(x.args[1] for x in layers(theme))))
    if is_measured and not (theme.box == "count" and number_of(lexis, theme)[0] == 1):
        return Distributivity.EITHER
    is_unbounded = is_bare(theme) or theme.box in ("no", "any") or _is_reciprocal(lexis, theme)
    return Distributivity.EACH if is_unbounded or "individual" in traits else Distributivity.EITHER


def _argument_reading(
    lexis: Lexis, said: Predication, role: str, phrase: Term, theme: Term
) -> Distributivity:
    traits = lexis.traits(main_word(said))
    if role == "agent":
        return Distributivity.TOGETHER if "joint" in traits else _agent_reading(lexis, said, theme)
    if role in CORE_ROLES:
        is_whole = "relates" in traits and is_several(lexis, phrase)
        return Distributivity.TOGETHER if is_whole else Distributivity.EACH
    return reading_after(lexis, role, phrase)


def reading_after(lexis: Lexis, role: str, phrase: Term) -> Distributivity:
    """A numeral after a preposition counts one by one only where the preposition allows."""
    if unwrapped(phrase).box != "count" or not is_several(lexis, phrase):
        return Distributivity.EACH
    is_place = "physical" in lexis.traits(core(noun_of(phrase))) and lexis.role_is(role, "spatial")
    return (
        Distributivity.EACH
        if is_place or lexis.role_is(role, "distributive")
        else Distributivity.TOGETHER
    )


def _in_pairs(lexis: Lexis, clause: Term, said: Predication) -> Term | None:
    """Read "Tom and Anna met" as "Tom met Anna and Anna met Tom"."""
    subject = subject_of(clause)
    pair = [*conjuncts(subject)]
    if len(pair) != 2 or not all(map(is_definite, pair)) or said.passed("opaque"):
        return None
    if any(lexis.is_plural(core(noun_of(each))) for each in pair):
        return None
    ways = [_towards(lexis, said, other) for other in reversed(pair)]
    if ways[0] is None or ways[1] is None:
        return None
    first, second = (
        replaced(clause, (subject, pair[0]), ways[0]),
        replaced(clause, (subject, pair[1]), ways[1]),
    )
    return Term("and", (first, second))


def _towards(lexis: Lexis, said: Predication, other: Term) -> tuple[Term, Term] | None:
    """What to replace in a reciprocal predicate so that it holds towards ``other``."""
    for _, phrase in said.arguments:
        if _is_reciprocal(lexis, phrase):
            return phrase, other
    if said.head.box == "be":
        noun = said.head.args[0]
        roles = values(lexis.traits(core(noun)), "mutual")
        if roles and lexis.is_plural(core(noun)) and not any(map(_is_link, layers(noun))):
            return noun, Term("some", (related(noun, roles[0], other),))
        return None
    roles = values(lexis.traits(main_word(said)), "mutual")
    if not roles or said.object or any(role in roles for role, _ in said.arguments):
        return None
    if said.passed("passive"):
        return None
    if roles[0] in CORE_ROLES:
        return said.head, Term("product", (other, said.head), (roles[0],))
    phrase = Term("product", (other, UNIT), (roles[0],))
    return said.head, Term("product", (said.head, phrase), ("adverbial",))


def _is_link(layer: Term) -> bool:
    return layer.args[1].box == "product" and layer.args[1].args[1].box == "unit"


def converses(lexis: Lexis, clause: Term, said: Predication) -> list[Term]:
    """Where Tom met Anna she met him, since the predicate is symmetric."""
    subject, word = subject_of(clause), main_word(said)
    others = said.arguments
    if said.head.box == "be":
        noun = noun_of(said.head.args[0])
        links = (layer.args[1] for layer in layers(noun)[:1] if _is_link(layer))
        word = noun.args[0] if layers(noun) else noun
        others = tuple((lexis.label(link), link.args[0]) for link in links)
    traits = lexis.traits(word)
    if "symmetric" not in traits or said.passed("opaque") or said.passed("passive"):
        return []
    for role, other in others:
        if role in values(traits, "mutual") and subject.box == other.box == "name":
            return [replaced(clause, (subject, other), (other, subject))]
    return []


def respectively(lexis: Lexis, clause: Term, said: Predication) -> Term | None:
    """One clause for each pair of conjuncts, where an adverb says that they go in pairs."""
    adverb = next((a for a in said.adverbials if "pairwise" in lexis.traits(a.args[1])), None)
    if adverb is None:
        return None
    plain = replaced(clause, (adverb, adverb.args[0]))
    phrases = (subject_of(clause), *(phrase for _, phrase in said.arguments), *said.head.args[:1])
    lists = [phrase for phrase in phrases if len([*conjuncts(phrase)]) > 1]
    columns = [[*conjuncts(phrase)] for phrase in lists]
    if len(lists) < 2 or len({*map(len, columns)}) > 1:
        return Term("opaque", (plain,), (lexis.spelled(adverb.args[1]), "neither"))
    rows = zip(*columns, strict=True)
    return Term("and", tuple(replaced(plain, *zip(lists, row, strict=True)) for row in rows))
