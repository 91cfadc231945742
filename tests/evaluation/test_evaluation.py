import json

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score

from spacy_emolex import EmolexError, evaluate_semeval, evaluate_table, metrics


def test_metrics_against_libraries():
    scores, gold = np.random.default_rng(0).random((2, 50, 3))
    assert metrics.pearson(scores, gold) == pytest.approx(
        [stats.pearsonr(scores[:, i], gold[:, i])[0] for i in range(3)]
    )
    assert metrics.f1(scores > 0.5, gold > 0.5) == pytest.approx(
        f1_score(gold > 0.5, scores > 0.5, average=None)
    )
    assert metrics.pearson(np.ones((5, 1)), gold[:5, :1]) == 0
    assert metrics.best_threshold(
        np.array([0.9, 0.6, 0.2, 0.1]), np.array([True, True, False, False])
    ) == pytest.approx(0.4)


def test_the_semeval_protocol(emolex, write, tmp_path):
    headlines = ["Cake & sun", "War, again", "Cake war"]
    write(
        "test/affectivetext_test.xml",
        "".join(f'<instance id="{n}">{h}</instance>\n' for n, h in enumerate(headlines)),
    )
    write("test/affectivetext_test.emotions.gold", "0 0 0 0 80 0 0\n1 0 0 90 0 0 0\n2 0 0 45 40 0 0\n")
    lexicon = write("mood.tsv", "term\tHAPPY\tAFRAID\ncake\t0.3\t0.1\nwar\t0.1\t0.3\n")
    emolex("evaluate", "semeval", tmp_path, "-l", lexicon, "-o", tmp_path / "out.json")
    result = json.loads((tmp_path / "out.json").read_text())
    assert (result["mapping"], result["r"]) == ({"fear": "afraid", "joy": "happy"}, {"fear": 1, "joy": 1})
    assert result["coverage"] == pytest.approx((1 / 3 + 1 / 3 + 1) / 3, abs=1e-4)
    assert result["word_coverage"] == pytest.approx((1 / 2 + 1 / 2 + 1) / 3, abs=1e-4)
    with pytest.raises(EmolexError, match="no affectivetext_test"):
        evaluate_semeval(tmp_path / "nothing", lexicon)


def test_a_users_table(tiny):
    texts = ["happy", "furious", "so", "good"]
    by_label = evaluate_table({"text": texts, "label": ["Joy", "anger", "neutral", "anger"]}, tiny)
    assert (by_label["accuracy"], by_label["f1"]) == (0.75, {"anger": 0.6667, "joy": 0.6667})
    by_score = evaluate_table({"text": texts, "glee": [5, 0, 0, 4]}, tiny, mapping="glee=joy")
    assert by_score["r"] == {"glee": 1}
    with pytest.raises(EmolexError, match="--mapping"):
        evaluate_table({"text": texts, "label": ["a", "b", "a", "b"]}, tiny)
