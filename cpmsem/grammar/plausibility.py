"""Refusing nonsense: with enough rare uses of its words, nearly any text has a reduction."""

from collections.abc import Mapping
from math import inf

from cpmsem.errors import ParseError
from cpmsem.grammar.parse import Parse
from cpmsem.grammar.supertagger import Supertags
from cpmsem.grammar.weights import COST_PER_NAT

# A text of up to this many tokens may be as far-fetched as the grammar says. Each further token
# allows a share of that more, since a long sentence is bound to hold some rare use.
_SHORT = 4
_SHARE = 1 / 4
# One rare use is still good language, so one word makes up at most this share of what is allowed.
_ONE_WORD = 0.65


def check_plausible(
    parse: Parse, supertags: Supertags, targets: Mapping[str, int], far_fetched: float
) -> None:
    """Raise a ParseError that names the most strained word, if the reading is far-fetched.

    Each word counts by what it costs more than its cheapest use, beyond a factor of e. A phrase
    that rests on a rare use of its head counts its target's cost too. Two words are too few to be
    judged.
    """
    if supertags.length <= 2 or far_fetched == inf:
        return
    strains = supertags.strains(parse)
    is_forced = any(strains[parse.word_of(wire)] > 2 * COST_PER_NAT for wire in parse.open)
    total = is_forced * (targets[parse.target] - min(targets.values()))
    counted = (min(strain - COST_PER_NAT, far_fetched * _ONE_WORD) for strain in strains)
    limit = far_fetched * (1 + _SHARE * max(0, supertags.length - _SHORT))
    if total + sum(each for each in counted if each > 0) <= limit:
        return
    # A silent word's strain is laid on the word that follows it.
    for position, word in enumerate(parse.words[:-1]):
        strains[position + 1] += 0 if word.text else strains[position]
    spoken = [position for position, word in enumerate(parse.words) if word.text]
    word = parse.words[max(spoken, key=strains.__getitem__)]
    raise ParseError(
        f'"{parse.text}" has only a far-fetched reading, in which "{word.text}" is used as '
        f'"{word.entry.name}" ({word.type.pretty}) where it hardly fits. Reword it, or give the '
        "words with their types.",
        parse,
    )
