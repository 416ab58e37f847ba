"""The prover on random graphs, against Z3. No English is involved."""

import random
from itertools import combinations, count

import pytest

from cpmsem.diagrams import UP
from cpmsem.logic.graph import AT_LEAST, SAME, Concept, Graph, Link, Opaque, Region
from cpmsem.logic.prover import question as questions
from cpmsem.logic.prover.question import Question

z3 = pytest.importorskip("z3")
THING = z3.DeclareSort("thing")
WORDS = [Concept(name, "n") for name in "abcd"]
NAMES = 3


class Words:
    """The first word lies below the second."""

    def lack(self, narrow, wide):
        return len(set(wide) - {*narrow, *([WORDS[1]] if WORDS[0] in narrow else [])})

    def is_below(self, narrow, wide):
        return not self.lack(narrow, wide)

    def excludes(self, one, other):
        return False


def random_region(rng, fresh, scope, depth, binds, counts):
    region = Region([next(fresh) for _ in range(rng.random() < binds)])
    scope = scope + region.referents
    for referent in region.referents or [rng.choice(scope)] * (rng.random() < 0.7 or not depth):
        region.blocks[referent] = [rng.choice(WORDS[1:])]
    if binds and rng.random() < 0.3:
        role = rng.choice(["r", "r", SAME])
        ends = [scope[-1], rng.choice(scope)]
        if max(ends) > NAMES or role != SAME:
            region.links.append(Link(role, *ends))
    if depth and rng.random() < counts:
        bound = next(fresh)
        noun = Region(blocks={bound: [rng.choice(WORDS[1:])]})
        claim = random_region(rng, fresh, [bound], rng.randrange(2), 0, 0)
        parts = ((noun, UP), (claim, UP))
        region.opaques.append(Opaque(AT_LEAST, parts, bound=bound, count=rng.randint(2, 3)))
    for _ in range(rng.choice([0, 1, 1, 2] if region.blocks else [1, 2]) if depth else 0):
        region.negations.append(random_region(rng, fresh, scope, depth - 1, binds, counts))
    return region


def random_graph(rng, claims, depth, binds, counts):
    names = tuple(Region([n], wordings={n: n}) for n in range(1, NAMES + 1))
    body, fresh = Region(), count(NAMES + 1)
    for _ in range(claims):
        body.absorb(random_region(rng, fresh, [*range(1, NAMES + 1)], depth, binds, counts))
    return Graph(body, names, names, frozenset(range(1, NAMES + 1)))


def in_z3(region, terms, fresh):
    own = {r: z3.Const(f"x{next(fresh)}", THING) for r in region.referents}
    terms = terms | own
    parts = [
        z3.Function(concept.lemma, THING, z3.BoolSort())(terms[referent])
        for referent, block in region.blocks.items()
        for concept in block
    ]
    for role, a, b in region.links:
        relation = z3.Function(role, THING, THING, z3.BoolSort())
        parts.append(terms[a] == terms[b] if role == SAME else relation(terms[a], terms[b]))
    for opaque in region.opaques:
        members = [z3.Const(f"x{next(fresh)}", THING) for _ in range(opaque.count)]
        fits = [
            in_z3(p, terms | {opaque.bound: m}, fresh) for m in members for p, _ in opaque.parts
        ]
        parts.append(z3.Exists(members, z3.And(z3.Distinct(*members), *fits)))
    parts += [z3.Not(in_z3(inside, terms, fresh)) for inside in region.negations]
    return z3.Exists([*own.values()], z3.And(parts)) if own else z3.And(parts)


def satisfiable(*formulas):
    solver = z3.Solver()
    solver.set("rlimit", 2_000_000)
    solver.add(z3.Distinct(*TERMS.values()), *formulas)
    return {"sat": True, "unsat": False}.get(str(solver.check()))


TERMS = {n: z3.Const(f"name{n}", THING) for n in range(1, NAMES + 1)}


def compare_with_z3(seed, pairs, binds, counts):
    """How many verdicts were due, and those that were missed. A wrong one fails at once."""
    rng, due, missed = random.Random(seed), 0, []
    for _ in range(pairs):
        premise = random_graph(rng, rng.randint(2, 4), 2, binds, counts)
        hypothesis = random_graph(rng, 1, rng.randint(0, 2), binds, counts)
        given, claim = (in_z3(g.body, TERMS, count()) for g in (premise, hypothesis))
        question = Question(premise, hypothesis, Words())
        if (consistent := satisfiable(given)) is not True:
            assert consistent is None or question.inconsistency.proof or counts or binds
            continue
        assert question.inconsistency.proof is None, premise
        for outcome, test in (
            (question.entailment, z3.Not(claim)),
            (question.contradiction, claim),
        ):
            possible = satisfiable(given, test)
            assert not (outcome.proof and possible), f"{premise}\n--\n{hypothesis}"
            due += possible is False
            # A hypothesis that only asserts what any world has is not held to follow.
            if possible is False and not outcome.proof and satisfiable(test):
                missed.append((premise, hypothesis))
    return due, missed


def test_propositional_logic_is_sound_and_complete():
    due, missed = compare_with_z3(0, 300, binds=0, counts=0)
    assert due > 40
    assert missed == []


def test_quantifiers_and_identity_are_sound_and_nearly_complete():
    due, missed = compare_with_z3(1, 250, binds=0.5, counts=0)
    assert due > 30
    assert len(missed) <= 0.03 * due


def test_counting_is_sound():
    due, missed = compare_with_z3(2, 200, binds=0.3, counts=0.3)
    assert len(missed) < 0.3 * due


def pigeons(holes):
    """One more pigeon than there are holes, and no two in one hole."""

    def at(*places):
        return Region(blocks={0: [Concept(f"pigeon {p} in {h}") for p, h in places]})

    body = Region([0])
    for pigeon in range(holes + 1):
        body.negations.append(Region(negations=[at((pigeon, h)) for h in range(holes)]))
    for hole in range(holes):
        body.negations += [at((a, hole), (b, hole)) for a, b in combinations(range(holes + 1), 2)]
    return Graph(body, ())


def test_a_search_ends_in_a_proof_a_failure_or_giving_up(monkeypatch):
    nothing = Graph(Region([1], {1: [WORDS[0]]}), ())
    assert Question(pigeons(3), nothing, Words()).inconsistency.proof
    failure = Question(nothing, Graph(Region([1], {1: [WORDS[2]]}), ()), Words()).contradiction
    assert (failure.proof, failure.gave_up) == (None, False)
    monkeypatch.setattr(questions, "STEPS_PER_CLAIM", 0)
    monkeypatch.setattr(questions, "BASE_STEPS", 2000)
    too_hard = Question(pigeons(7), nothing, Words()).inconsistency
    assert (too_hard.proof, too_hard.gave_up) == (None, True)


def test_a_long_chain_of_premises_in_any_order_has_a_proof_as_long_as_itself():
    def steps(length):
        kinds = [Concept(f"kind {i}", "n") for i in range(length + 1)]
        body = Region([0], {0: [kinds[0]]})
        for i in random.Random(0).sample(range(length), length):
            case = Region(blocks={i + 1: [kinds[i + 1]]})
            body.negations.append(Region([i + 1], {i + 1: [kinds[i]]}, negations=[case]))
        question = Question(Graph(body, ()), Graph(Region([0], {0: [kinds[-1]]}), ()), Words())
        assert question.entailment.proof
        return sum(1 for _ in question.entailment.proof.walk())

    assert steps(200) <= 2.1 * steps(100)
