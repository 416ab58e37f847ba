"""What WordNet knows of a word's meaning, as the tags from which a grammar draws traits."""

from cpmsem.lexicon.taxonomy import Taxonomy


def properties(taxonomy: Taxonomy, lemma: str, pos: str) -> frozenset[str]:
    """The first sense's lexical field, and ``below:dog.n.01`` for itself and all above it."""
    first = taxonomy.senses(lemma, pos)[:1]
    lineage, pending = set(first), list(first)
    while pending:
        synset = pending.pop()
        for relation in ("hypernym", "instance_hypernym", "head"):
            pending += set(taxonomy.related(synset, relation)) - lineage
            lineage.update(pending)
    above = (f"below:{taxonomy.name(synset)}" for synset in lineage)
    return frozenset([*map(taxonomy.lexfile, first), *above])
