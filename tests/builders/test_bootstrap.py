import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import precision_recall_fscore_support

from spacy_emolex.builders.bootstrap import MOST_LOTS, Resamples, summary
from spacy_emolex.metrics import pearson


@pytest.mark.parametrize("size", [300, 10 * MOST_LOTS + 7])
def test_intervals_are_as_wide_as_theory_says(size):
    rng = np.random.default_rng(0)
    x = np.sort(rng.normal(size=size))  # lots of neighbours would vary far too much
    y, resamples = x + rng.normal(size=size), Resamples(size)
    found = summary({"r": resamples.pearson(x, y), "share": resamples.mean(x > 0)}, [])["intervals"]
    expected = {"r": stats.pearsonr(x, y), "share": stats.binomtest(int((x > 0).sum()), size)}
    for name, (low, high) in {
        "r": expected["r"].confidence_interval(),
        "share": expected["share"].proportion_ci(),
    }.items():
        assert found[name] == pytest.approx([low, high], abs=0.15 * (high - low))


@given(st.integers(1, 30), st.integers(0, 1000))
def test_the_first_figure_is_the_samples_own(size, seed):
    scores, gold = np.random.default_rng(seed).random((2, size, 3))
    resamples = Resamples(size)
    found = resamples.decisions(scores > 0.5, gold > 0.5)
    expected = precision_recall_fscore_support(gold > 0.5, scores > 0.5, zero_division=0)[:3]
    assert np.array([values[0] for values in found.values()]) == pytest.approx(np.array(expected))
    r = resamples.pearson(scores, gold)
    assert r[0] == pytest.approx(pearson(scores, gold))
    assert abs(r).max() <= 1 + 1e-6
