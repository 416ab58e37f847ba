"""Files of pairs, the figures that judge a model on them, and the tables of Lewis (2020)."""

from cpmsem.experiments.calibration import Thresholds, calibrate
from cpmsem.experiments.datasets import Dataset, read_dataset, wordnet_dataset
from cpmsem.experiments.metrics import Roc, auc, roc_curve, spearman
from cpmsem.experiments.pairs import Pair, PairFile
from cpmsem.experiments.report import Report, Table
from cpmsem.experiments.reproduction import reproduce
from cpmsem.experiments.scoring import Scores, Scoring, score_file
from cpmsem.experiments.summary import Summary

__all__ = [
    "Dataset",
    "Pair",
    "PairFile",
    "Report",
    "Roc",
    "Scores",
    "Scoring",
    "Summary",
    "Table",
    "Thresholds",
    "auc",
    "calibrate",
    "read_dataset",
    "reproduce",
    "roc_curve",
    "score_file",
    "spearman",
    "wordnet_dataset",
]
