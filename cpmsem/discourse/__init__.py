"""What lies between and above sentences: texts, pronouns, ellipsis and scope.

It rewrites trees of boxes into trees of boxes, before either semantics sees them.
"""

from cpmsem.discourse.choices import Choices, Decision, Site
from cpmsem.discourse.interpretation import Interpretation, interpret, is_anaphoric
from cpmsem.discourse.passage import Passage, Utterance
from cpmsem.discourse.pins import Pin, pinned_words, without_pins
from cpmsem.discourse.scope import may_have_near_order
from cpmsem.discourse.sentences import check_length, split_sentences

__all__ = [
    "Choices",
    "Decision",
    "Interpretation",
    "Passage",
    "Pin",
    "Site",
    "Utterance",
    "check_length",
    "interpret",
    "is_anaphoric",
    "may_have_near_order",
    "pinned_words",
    "split_sentences",
    "without_pins",
]
