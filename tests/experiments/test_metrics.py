import numpy as np
import pytest
from scipy import stats

from cpmsem.errors import UsageError
from cpmsem.experiments import auc, roc_curve, spearman
from cpmsem.experiments.bootstrap import bootstrap_aucs, significantly_better
from cpmsem.experiments.metrics import weighted_aucs


def counted_auc(positives, negatives):
    return (np.sign(np.subtract.outer(positives, negatives)).mean() + 1) / 2


@pytest.mark.parametrize("seed", range(5))
def test_ranks_with_ties_agree_with_counting_and_with_scipy(seed):
    random = np.random.default_rng(seed)
    labels = random.random(60) < 0.4
    scores = random.integers(6, size=60) + labels
    expected = counted_auc(scores[labels], scores[~labels])
    assert auc(labels, scores) == pytest.approx(expected)
    false, true, thresholds = roc_curve(labels, scores)
    assert np.diff(false) @ (true[1:] + true[:-1]) / 2 == pytest.approx(expected)
    assert true == pytest.approx([(scores[labels] >= each).mean() for each in thresholds])
    other = random.integers(4, size=60) + scores
    assert spearman(scores, other) == pytest.approx(stats.spearmanr(scores, other).statistic)


@pytest.mark.parametrize(
    ("labels", "scores"),
    [([1, 1], [0, 1]), ([0.2, 0.7], [0, 1]), ([0, 1], [0]), ([0, 1], [0, np.nan]), ("TF", [0, 1])],
)
def test_an_auc_that_has_no_meaning_is_refused(labels, scores):
    with pytest.raises(UsageError):
        auc(labels, scores)


def test_counts_stand_for_repeated_rows():
    random = np.random.default_rng(0)
    above, below = random.integers(5, size=12) + 1.0, random.integers(5, size=9) + 0.0
    ups, downs = random.integers(3, size=(4, 12)), random.integers(3, size=(4, 9))
    expected = [
        counted_auc(above.repeat(up), below.repeat(down))
        for up, down in zip(ups, downs, strict=True)
    ]
    assert weighted_aucs(above, below, ups, downs) == pytest.approx(expected)


def test_the_bootstrap_is_seeded_centred_and_as_wide_as_theory_says():
    random = np.random.default_rng(1)
    above, below = random.normal(size=(2, 150))
    aucs = bootstrap_aucs(above, below, 400, seed=3)
    assert (aucs == bootstrap_aucs(above, below, 400, seed=3)).all()
    assert (aucs != bootstrap_aucs(above, below, 400, seed=4)).any()
    assert aucs.mean() == pytest.approx(counted_auc(above, below), abs=1e-3)
    # The spread of the Mann-Whitney statistic where both classes are alike.
    assert aucs.std() == pytest.approx(np.sqrt(301 / (12 * 150**2)), rel=0.15)


def test_significance_is_scipys_paired_test_with_bonferronis_level():
    rival, noise = np.random.default_rng(2).normal(size=(2, 100))
    verdicts = set()
    for gain in np.linspace(-0.6, 0.6, 61):
        test = stats.ttest_rel(rival + noise + gain, rival)
        expected = test.statistic > 0 and test.pvalue < 0.05 / 44
        assert significantly_better(rival + noise + gain, rival, 44) == expected
        verdicts.add(bool(expected))
    assert verdicts == {True, False}
    assert not significantly_better(rival, rival, 1)
