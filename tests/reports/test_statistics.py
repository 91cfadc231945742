import numpy as np
import pytest
from scipy import stats

from spacy_emolex.reports.curves import smooth
from spacy_emolex.reports.statistics import Sample, difference, mean_interval


def test_bands_cover_at_their_rate():
    rng = np.random.default_rng(0)
    _, low, high = smooth(rng.random(4000), rng.beta(2, 5, (4000, 100)), 0.05)
    assert ((low < 2 / 7) & (high > 2 / 7)).mean() == pytest.approx(0.95, abs=0.015)


@pytest.mark.parametrize("level", [0.8, 0.95])
def test_intervals_cover_at_their_rate(level):
    """Each column is one simulated study, with skewed scores and unequal groups."""
    rng = np.random.default_rng(0)
    laws, sizes = (stats.beta(1, 4), stats.beta(2, 3)), (60, 150)
    draws = [law.rvs((size, 4000), random_state=rng) for law, size in zip(laws, sizes, strict=True)]
    a, b = (Sample(len(x), x.sum(axis=0), (x**2).sum(axis=0)) for x in draws)
    mean, gap = mean_interval(a, level), difference(a, b, level)
    effect = -0.2 / np.sqrt((59 * laws[0].var() + 149 * laws[1].var()) / 208)
    for low, truth, high in [
        (mean["low"], 0.2, mean["high"]),
        (gap["low"], -0.2, gap["high"]),
        (gap["g_low"], effect, gap["g_high"]),
    ]:
        assert ((low < truth) & (truth < high)).mean() == pytest.approx(level, abs=0.025)
