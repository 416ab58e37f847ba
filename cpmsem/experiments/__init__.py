"""Files of pairs, the figures that judge a model on them, and the tables of Lewis (2020)."""

from cpmsem.experiments.metrics import Roc, auc, roc_curve, spearman
from cpmsem.experiments.pairs import Pair, PairFile
from cpmsem.experiments.scoring import Scores, Scoring, score_file
from cpmsem.experiments.summary import Summary

__all__ = [
    "Pair",
    "PairFile",
    "Roc",
    "Scores",
    "Scoring",
    "Summary",
    "auc",
    "roc_curve",
    "score_file",
    "spearman",
]
