import itertools
import math
import random

import pytest

from cpmsem.errors import LimitError, ParseError
from cpmsem.grammar import Entry, Grammar, Type, Word
from cpmsem.grammar.lattice import ANY


def grammar(entries, targets=None, above=None):
    words = {
        text: [Word(text, Entry.of(text, type, cost=cost), text) for type, cost in types]
        for text, types in entries.items()
    }
    atoms = {"n": "a noun", "s": "a sentence"}
    return Grammar("toy", atoms, targets or {"s": 0}, words, above or {})


def plain(entries, **options):
    return grammar(
        {w: [(t, 0) for t in types.split(",")] for w, types in entries.items()}, **options
    )


TOY = plain(
    {
        "john": "n",
        "dogs": "n",
        "cats": "n",
        "the": "n @ n.l",
        "kicks": "n.r @ s @ n.l",
        "sleep": "n.r @ s",
        "soundly": "s.r @ n.r.r @ n.r @ s",
        "and": "n.r @ n @ n.l",
    }
)


def reductions(wires):
    """Every set of cups that leaves just s, by trying each adjacent pair in each order."""
    found = set()

    def contract(left, cups):
        if [wires[i][:2] for i in left] == [("s", 0)]:
            found.add(tuple(sorted(cups)))
        for k, (a, b) in enumerate(itertools.pairwise(left)):
            if wires[a].base == wires[b].base and wires[a].z + 1 == wires[b].z:
                contract(left[:k] + left[k + 2 :], [*cups, (a, b)])

    contract(list(range(len(wires))), [])
    return found


def test_sentences_that_a_greedy_parser_rejects():
    assert next(TOY.chart("John kicks dogs and cats").readings()).cups == (
        (0, 1),
        (3, 6),
        (4, 5),
        (7, 8),
    )
    assert next(TOY.chart("dogs sleep soundly").readings()).cups == ((0, 5), (1, 4), (2, 3))


def test_readings_are_exactly_those_of_brute_force():
    rng = random.Random(0)
    pool = (
        "n, n, s, n.r @ s, n.r @ s @ n.l, n @ n.l, n.r @ n @ n.l, s.r @ s, n.r @ n @ n.ll @ s.l, 1"
    )
    parsed = 0
    for _ in range(400):
        entries = {
            word: [(type, rng.randrange(4)) for type in sorted(set(rng.sample(pool.split(","), 3)))]
            for word in "abcd"[: rng.randint(1, 4)]
        }
        toy = grammar(entries)
        expected = {
            (words, cups)
            for words in itertools.product(*toy.words.values())
            for cups in reductions([simple for word in words for simple in word.type])
        }
        if not expected:
            with pytest.raises(ParseError):
                toy.chart(" ".join(entries))
            continue
        chart = toy.chart(" ".join(entries))
        readings = list(chart.readings())
        assert {(parse.words, parse.cups) for parse in readings} == expected
        assert len(readings) == len(expected) == chart.count()
        costs = [sum(word.entry.cost for word in parse.words) for parse in readings]
        assert costs == sorted(costs)
        parsed += 1
    assert parsed > 100


def test_looking_ahead_loses_no_reading_whatever_the_types(monkeypatch):
    rng = random.Random(1)
    simple = ["n", "n", "s", "n.r", "n.l", "s.r", "s.l", "n.ll", "n.rr"]

    def types(count):
        return ",".join(
            {" @ ".join(rng.choices(simple, k=rng.randint(1, 3))): 0 for _ in range(count)}
        )

    def count(entries):
        try:
            return plain(entries).chart("a b c d").count()
        except ParseError:
            return 0

    worlds = [{word: types(6 if word else 3) for word in [*"abcd", ""]} for _ in range(150)]
    pruned = [*map(count, worlds)]

    def blindly(lattice, _):
        return [(ANY, silent, ANY, ANY) for silent in lattice.silent]

    monkeypatch.setattr("cpmsem.grammar.forest.look_ahead", blindly)
    assert pruned == [*map(count, worlds)]
    assert sum(map(bool, pruned)) > 50


def test_a_catalan_number_of_readings_is_counted_without_being_listed():
    chart = TOY.chart(" and ".join(["dogs"] * 41) + " sleep")
    assert chart.count() == math.comb(80, 40) // 41
    assert len({parse.cups for parse in itertools.islice(chart.readings(), 50)}) == 50


def test_an_order_on_atoms_lets_one_stand_in_for_another_and_not_back():
    words = {"dog": "n[noun]", "john": "n", "runs": "n.r @ s", "a": "n @ n[noun].l"}
    toy = plain(words, above={"n[noun]": frozenset(["n"])})
    assert toy.chart("dog runs").count() == toy.chart("a dog runs").count() == 1
    with pytest.raises(ParseError):
        toy.chart("a John runs")


def test_words_of_several_tokens_and_silent_words():
    toy = plain({"elderly ladies": "n", "running": "p", "sleep": "n.r @ s", "": "n.r @ n @ p.l"})
    parse = next(toy.chart("Elderly  ladies running sleep").readings())
    assert [word.label for word in parse.words] == ["Elderly ladies", "∅", "running", "sleep"]


def test_the_cheaper_target_comes_first():
    toy = plain({"summer": "n,n @ n.l", "finish": "n,n.r @ s"}, targets={"s": 0, "n": 5})
    chart = toy.chart("summer finish")
    assert [str(parse.type) for parse in chart.readings()] == ["s", "n"]
    assert str(next(chart.readings("n")).type) == "n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("John kicks the", '"the" (n·nˡ) still needs a noun on its right'),
        ("kicks dogs", '"kicks" (nʳ·s·nˡ) still needs a noun on its left'),
        ("dogs sleep cats", '"cats" (n) leaves a noun (n) that no word takes'),
        ("dogs slep", '"slep" is not a word of the grammar toy. Did you mean "sleep"?'),
    ],
)
def test_a_failure_names_the_word_and_the_type(text, cause):
    with pytest.raises(ParseError) as caught:
        TOY.chart(text)
    assert cause in str(caught.value)


def test_a_failure_keeps_the_cups_that_were_made():
    with pytest.raises(ParseError) as caught:
        TOY.chart("John kicks the")
    assert caught.value.partial.type == Type("s @ n.l")


def test_long_text_is_refused():
    with pytest.raises(LimitError, match="100"):
        TOY.chart("dogs " * 101)
    with pytest.raises(LimitError, match="characters"):
        TOY.chart("dogs " * 10_000)
