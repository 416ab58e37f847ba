"""What the rest of a sentence could still close, so that the parser pushes nothing else."""

from __future__ import annotations

from cpmsem.grammar.lattice import ANY, Contractions, Lattice, Options

# At one place: the kinds that something later could close; the silent words of use; and what may be
# on top of the stack, before a silent word and after it.
Ahead = tuple[int, Options | None, int, int]


def look_ahead(lattice: Lattice, contractions: Contractions) -> list[Ahead]:
    """What lies ahead of each token, and of the end."""
    found: list[Ahead] = []
    closable = 0
    following = [*lattice.spoken, [lattice.targets]]
    for spoken, silent in zip(reversed(following), reversed(lattice.silent), strict=True):
        on_top_then = 0
        for options in spoken:
            closable |= options.trie.closes
            on_top_then |= options.trie.under
        usable = silent and _usable(silent, closable, on_top_then, contractions)
        if usable:
            closable |= usable.trie.closes
            found.append((closable, usable, on_top_then | usable.trie.under, on_top_then))
        else:
            found.append((closable, None, on_top_then, on_top_then))
    return found[::-1]


def blindly(lattice: Lattice) -> list[Ahead]:
    """No lookahead, and no silent words: for finding how far a reduction gets."""
    return [(ANY, None, ANY, ANY)] * len(lattice.silent)


def _usable(
    silent: Options, closable: int, on_top: int, contractions: Contractions
) -> Options | None:
    types = silent.trie.types
    kept = [
        i
        for i, (needs, last) in enumerate(map(contractions.needs, types))
        if needs & closable == needs and last & on_top == last
    ]
    if len(kept) in (0, len(types)):
        return silent if kept else None
    trie = contractions.trie(tuple([types[i] for i in kept]))
    return Options(0, trie, [silent.words[i] for i in kept], [silent.costs[i] for i in kept])
