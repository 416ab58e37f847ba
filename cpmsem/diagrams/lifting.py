"""Lifting a word's one-wire operator to any type, with Product boxes."""

from cpmsem.errors import GrammarError
from cpmsem.grammar import Entry, Type


def lifted(type: Type, name: str = "lifted word") -> Entry:
    """An entry in which the word acts on each argument of ``type``, those on the right first.

    The first wire that is no adjoint is the result. An argument of the result's own type is
    modified. Wires that the word must supply besides, as an adverb does for the subject of the
    verb phrase it modifies, get Unit.

    >>> lifted(Type("n.r @ s @ n.l")).wiring
    'product[subject](x0, product[object](x2, word))'
    >>> lifted(Type("n @ n.l")).wiring
    'product[modifier](x1, word)'
    """
    result = next((i for i, simple in enumerate(type) if simple.z == 0), None)
    if result is None:
        raise GrammarError(f"a word of type {type} has no result wire; give it a wiring.")
    right = [i for i in reversed(range(result + 1, len(type))) if type[i].is_input]
    left = [i for i in range(result) if type[i].is_input]
    modified = next((i for i in left + right if type[i].base == type[result].base), None)
    subject = left[-1] if left and left[-1] != modified else None
    objects = [i for i in right + left if i not in (modified, subject)]
    term = "word"
    for position, i in enumerate(objects):
        role = "object" if position == len(objects) - 1 else "recipient"
        term = f"product[{role}](x{i}, {term})"
    if modified is not None:
        role = "adverbial" if type[result].base == "s" else "modifier"
        term = f"product[{role}](x{modified}, {term})"
    if subject is not None:
        term = f"product[subject](x{subject}, {term})"
    units = [f"x{i} = unit" for i, s in enumerate(type) if i != result and not s.is_input]
    ports = tuple("" if i == result else f"x{i}" for i in range(len(type)))
    return Entry(name, type, ports, "; ".join([term, *units]))
