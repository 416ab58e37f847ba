"""lambeq's trees and parsers as diagrams, and parses as lambeq diagrams."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from cpmsem.errors import MissingExtraError, ParseError, UsageError
from cpmsem.grammar import Grammar, Parse, SimpleType, Type
from cpmsem.interop.adapters import spellings
from cpmsem.interop.boxes import wound
from cpmsem.interop.reading import kinds, simple_types
from cpmsem.interop.sketch import cup_offsets


def _backend() -> Any:
    try:
        from lambeq.backend import grammar
    except ImportError as error:
        raise MissingExtraError(
            'this needs lambeq: in the cpmsem folder, run pip install ".[lambeq]".'
        ) from error
    return grammar


def diagram_of_tree(tree: Any) -> Any:
    """The diagram of a CCGTree or a pregroup tree."""
    leaves, pending = [], [tree]
    is_ccg = "CCGTree" in kinds(tree)
    while pending:
        node = pending.pop()
        pending += node.children
        # Every node of a pregroup tree is a word, but only the leaves of a CCG tree are.
        if not (is_ccg and node.children):
            leaves.append(node)
    if is_ccg:
        words = [leaf.text for leaf in leaves]
    else:
        words = [word for _, word in sorted({node.ind: node.word for node in leaves}.items())]
    try:
        diagram = tree.to_diagram() if is_ccg else tree.to_diagram(words)
    # lambeq's errors for a tree that does not add up have no base class in common.
    except Exception as error:
        raise ParseError(f"lambeq cannot make a diagram of the tree: {error}") from error
    _check_kept(words, diagram)
    return diagram


def diagram_from(parser: Any, tokens: Sequence[str]) -> Any:
    """What a lambeq reader or parser makes of the tokens."""
    if isinstance(parser, type) or not hasattr(parser, "sentence2diagram"):
        raise UsageError(
            "a parser is a lambeq reader or parser, such as lambeq.spiders_reader, not "
            f'{str(parser)[:60]!r}. For lambeq, run pip install ".[lambeq]" in the cpmsem folder.'
        )
    failure = f'{type(parser).__name__} cannot parse "{" ".join(tokens)}"'
    try:
        diagram = parser.sentence2diagram(list(tokens), tokenised=True)
    except Exception as error:
        raise ParseError(f"{failure}: {error}") from error
    if "Diagram" not in kinds(diagram) and "Box" not in kinds(diagram):
        raise ParseError(f"{failure}.")
    _check_kept(tokens, diagram)
    return diagram


def _check_kept(words: Iterable[str], diagram: Any) -> None:
    """lambeq leaves out whatever it takes for punctuation, which must not be a word."""

    def counted(texts: Iterable[str]) -> Counter[str]:
        return Counter(re.findall(r"\w+", " ".join(texts).lower()))

    if lost := counted(words) - counted(box.name for box in diagram.boxes):
        raise ParseError(f'the word "{next(iter(lost))}" is missing from the parser\'s diagram.')


def _type(simples: Iterable[SimpleType]) -> Any:
    atom = _backend().Ty
    return atom().tensor([wound(atom(simple.base), simple) for simple in simples])


def _decoded(layers: Iterable[tuple[Any, int]]) -> Any:
    diagram = _backend().Id()
    for box, offset in layers:
        diagram = diagram.then_at(box, offset)
    return diagram


def _written_out(grammar: Grammar, wire: SimpleType) -> Type:
    """The wire as adapters write it, if they do so at both ends of a cup, as for p and nʳ·s."""
    atom = SimpleType(wire.base)
    as_input = [each.type.r for each in spellings(grammar, atom._replace(z=-1))[1:]]
    type = next((each.type for each in spellings(grammar, atom) if each.type in as_input), None)
    written: Type = wound(type or Type([atom]), wire)
    return written


def lambeq_of_parse(parse: Parse, grammar: Grammar) -> Any:
    """Words and cups, in the types that lambeq's rewriters look for."""
    backend = _backend()
    spans, wires = [], list[SimpleType]()
    for position, (_, wire) in enumerate(parse.wires):
        written = Type([wire]) if position in parse.open else _written_out(grammar, wire)
        spans.append(range(len(wires), len(wires) + len(written)))
        wires += written
    layers = []
    for position, word in enumerate(parse.words):
        own = [
            i
            for (w, _), span in zip(parse.wires, spans, strict=True)
            for i in span
            if w == position
        ]
        # lambeq's own parsers leave punctuation out, and its ansätze need a wire on each box.
        if own:
            layers.append((backend.Word(word.label, _type(wires[i] for i in own)), own[0]))
    cups = [pair for a, b in parse.cups for pair in zip(spans[a], reversed(spans[b]), strict=True)]
    for cup, offset in cup_offsets(cups):
        layers.append((backend.Cup(*(_type([wires[end]]) for end in cup)), offset))
    return _decoded(layers)


def lambeq_of_diagram(diagram: Any) -> Any:
    """A DisCoPy diagram with no bubbles, box for box."""
    return _decoded(zip(map(_box, diagram.boxes), diagram.offsets, strict=True))


def _box(box: Any) -> Any:
    backend, kind = _backend(), kinds(box)
    dom, cod = _type(simple_types(box.dom)), _type(simple_types(box.cod))
    if "Spider" in kind:
        return backend.Spider(_type(simple_types(box.typ)), len(dom), len(cod))
    if "Swap" in kind:
        return backend.Swap(*dom)
    if "Cap" in kind:
        return backend.Cap(*cod)
    return backend.Word(box.name, cod) if "Word" in kind else backend.Box(box.name, dom, cod)
