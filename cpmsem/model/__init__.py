"""What users call: models, their sentences, and entailments between them."""

from cpmsem.model.entailment import MEASURES, Entailment
from cpmsem.model.loading import english
from cpmsem.model.model import Model
from cpmsem.model.sentence import Sentence
from cpmsem.model.worlds import load
from cpmsem.semantics import Explanation

__all__ = ["MEASURES", "Entailment", "Explanation", "Model", "Sentence", "english", "load"]
