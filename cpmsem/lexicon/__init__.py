"""Words: taxonomies, vectors, and the operators that are made of them."""

from cpmsem.lexicon.ambiguity import SenseLexicon
from cpmsem.lexicon.bundled import BundledVectors
from cpmsem.lexicon.contexts import from_contexts
from cpmsem.lexicon.corpus import from_corpus
from cpmsem.lexicon.derived import hashed_vectors
from cpmsem.lexicon.hyponyms import HyponymLexicon
from cpmsem.lexicon.saved import Lexicon, SavedLexicon, load_lexicon
from cpmsem.lexicon.sources import load_taxonomy, load_vectors
from cpmsem.lexicon.taxonomy import PARTS_OF_SPEECH, RELATIONS, Taxonomy
from cpmsem.lexicon.vector_cache import cache_folder
from cpmsem.lexicon.vectors import Vectors
from cpmsem.lexicon.wordnet import WordNet, wordnet

__all__ = [
    "PARTS_OF_SPEECH",
    "RELATIONS",
    "BundledVectors",
    "HyponymLexicon",
    "Lexicon",
    "SavedLexicon",
    "SenseLexicon",
    "Taxonomy",
    "Vectors",
    "WordNet",
    "cache_folder",
    "from_contexts",
    "from_corpus",
    "hashed_vectors",
    "load_lexicon",
    "load_taxonomy",
    "load_vectors",
    "wordnet",
]
