"""A noun that is left out, or is said as "one": finding it, and copying it into place."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cpmsem.diagrams.phrases import DETERMINERS, HEADED, JUNCTIONS
from cpmsem.discourse.agreement import names_people
from cpmsem.discourse.antecedents import distance_cost
from cpmsem.discourse.choices import Option
from cpmsem.discourse.mentions import Mention
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Wording
from cpmsem.discourse.phrases import is_subject, spine
from cpmsem.discourse.record import DiscourseRecord

MAX_SOURCES = 12
OTHER_ROLE = 3
BARE_NOUN = 4
# The determiners that, as a subject with no noun, speak of some of those just mentioned.
_PARTITIVE = ("all", "no", "any", "quantifier", "some")


class _Source(NamedTuple):
    noun: Node
    mention: Mention
    sentence: int


def mark_elided_count(phrase: Node, record: DiscourseRecord) -> None:
    """In "Tom has two dogs and Anna has three", the number is no value: the same verb counts."""
    verb = _governor(phrase, record)
    if verb and (phrase.box, phrase.role) == ("count", "value") and phrase.args[1].is_empty:
        earlier = (_governor(each.node, record) for each in record.nouns[-MAX_SOURCES:])
        if verb in earlier:
            phrase.labels = ("cardinal",)
            phrase.args[1].wrap("ellipsis", ("noun",), phrase.args[0].word)


def _governor(phrase: Node, record: DiscourseRecord) -> str:
    """The verb whose object a phrase is, if it is one."""
    parent = phrase.parent
    is_object = parent is not None and parent.is_product("object", "patient")
    return record.wording.word(parent).lemma if parent and is_object else ""


def fill_noun(phrase: Node, site: Node, record: DiscourseRecord) -> Node:
    """Fill the head of a noun phrase, and return what then stands in the phrase's place."""
    source: _Source | None = record.choose_source(site, "noun", [*_options(phrase, site, record)])
    if source is None:
        return phrase
    whole = source.mention.referent
    is_part = site.parent is phrase and phrase.box in _PARTITIVE and is_subject(phrase)
    if is_part and whole.is_plural and whole.is_accessible:
        # "many students came, but none stayed": none of them.
        filled = site.replace(Node("unit", word=site.word))
        filled.meaning = record.references.among(whole, site.word)
    else:
        filled = site.replace(source.noun.copy())
    filled.check_size("an ellipsis")
    return filled if phrase is site else phrase


def _options(phrase: Node, site: Node, record: DiscourseRecord) -> Iterator[Option]:
    wording, above = record.wording, set(site.ancestors())
    is_modified = site.parent is not None and site.parent.is_product(*HEADED)
    for mention in reversed(record.nouns[-MAX_SOURCES:]):
        noun = _without_determiners(mention.node)
        head, kernel = spine(noun)[-1], _without_modifiers(noun)
        if noun in above or head.box not in ("word", *JUNCTIONS):
            continue
        if not _suits(phrase, site, mention, wording):
            continue
        distance = record.sentence - mention.sentence
        cost = distance_cost(distance) + OTHER_ROLE * (mention.is_subject != is_subject(phrase))
        # After "a red car", "one" is a red car, and "a blue one" is just a car.
        for part, extra in ({kernel: 0} if is_modified else {kernel: BARE_NOUN, noun: 0}).items():
            name = (distance, wording.in_sentence(head.word), part is kernel)
            phrases = wording.text(site.word) or wording.phrase(phrase), wording.phrase(part)
            yield Option(name, cost + extra, phrases, _Source(part, mention, mention.sentence))


def _suits(phrase: Node, site: Node, mention: Mention, wording: Wording) -> bool:
    """A bare "one" as a subject is one of several, or else anybody. "The one who" is a person."""
    if is_subject(phrase) and phrase.word == site.word and not mention.is_plural:
        return phrase.box != "some"
    relatives = (wording.word(node).lemma for node in spine(phrase) if node.is_product(*HEADED))
    is_person = any("personal" in wording.traits_of(each, "role") for each in relatives)
    return not is_person or names_people(mention.node, wording)


def _without_determiners(phrase: Node) -> Node:
    nodes = spine(phrase)
    outer = [i for i, n in enumerate(nodes) if n.box in DETERMINERS or n.is_product("owner")]
    return nodes[outer[-1] + 1] if outer else phrase


def _without_modifiers(noun: Node) -> Node:
    """The rest of a compound stays, and so does an opaque adjective."""
    while noun.is_product("modifier", "gap"):
        noun = noun.args[0]
    return noun
