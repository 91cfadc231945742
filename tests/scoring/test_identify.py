import math

import pytest

from spacy_emolex.scoring.identify import _tempered


def test_the_older_identifiers_scores_become_probabilities():
    ranked = _tempered([("de", -9000.0), ("nl", -9010.0), ("zh", -99000.0)], size=100)
    assert [lang for lang, _ in ranked] == ["de", "nl", "zh"]
    assert [value for _, value in ranked] == pytest.approx([math.e / (math.e + 1), 1 / (math.e + 1), 0])
