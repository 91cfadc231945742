"""``score()``, and that every way in gives its values."""

import csv

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_emolex import EmolexError, score, score_file
from spacy_emolex.base import limits
from spacy_emolex.scoring import scorer

from ..small import RICH, TEXTS


def test_nothing_reaches_across_texts(tiny):
    assert score(["not", "happy", "!", "fed", "up"], tiny)["emotion"] == [None, "joy", None, None, "joy"]


@pytest.mark.parametrize("method", ["mean", "vote"])
@given(st.lists(TEXTS, min_size=2, max_size=6))
def test_a_text_scores_the_same_in_any_batch(method, texts):
    alone = [score([text], RICH, method=method) for text in texts]
    assert score(texts, RICH, method=method) == {name: [each[name][0] for each in alone] for name in alone[0]}


def test_batches_are_joined_in_order(monkeypatch):
    texts = ["happy", "", "furious but happy", "xqzv", "not sad!"] * 3
    whole = score(texts, RICH)
    monkeypatch.setattr(scorer, "BATCH_CHARS", 12)
    assert score(texts, RICH) == whole


def test_missing_values_keep_their_place(tiny):
    result = pd.DataFrame(score(iter([None, "happy", float("nan"), pd.NA, "", 7]), tiny))
    assert list(result.columns) == ["joy", "anger", "emotion", "coverage"]
    assert result.joy.tolist() == [0, 1, 0, 0, 0, 0]
    assert score([], tiny) == {"joy": [], "anger": [], "emotion": [], "coverage": []}


def test_wrong_input_is_named(tiny, monkeypatch):
    with pytest.raises(EmolexError, match="one column"):
        score(pd.DataFrame({"text": ["a"]}), tiny)
    with pytest.raises(EmolexError, match="found bytes"):
        score([b"happy"], tiny)
    monkeypatch.setattr(limits, "TEXT_CHARS", 10)
    with pytest.raises(EmolexError, match="limit"):
        score(["happy" * 3], tiny)


@given(st.lists(TEXTS, min_size=1, max_size=8))
def test_score_and_the_component_agree(any_nlp, texts):
    expected = score(texts, any_nlp.get_pipe("emolex").lexicon)
    # Enough Docs to take the batched way in; the last are read one at a time.
    made = [*any_nlp.pipe(texts * 150)][-len(texts) :] + [any_nlp(text) for text in texts]
    for i, doc in enumerate(made):
        row = {"valence": None, "arousal": None} | {
            name: column[i % len(texts)] for name, column in expected.items()
        }
        others = {name: doc._.get(f"emotion_{name}") for name in ("coverage", "valence", "arousal")}
        assert doc._.emotions | {"emotion": doc._.emotion} | others == row


@given(st.lists(TEXTS.map(lambda text: text.replace("\0", " ")), min_size=1, max_size=8))
def test_score_and_the_command_agree(any_nlp, tmp_path_factory, texts):
    path, lexicon = tmp_path_factory.getbasetemp() / "agree.csv", any_nlp.get_pipe("emolex").lexicon
    score_file({"text": texts}, path, lexicon=lexicon, lang="en")
    with path.open(encoding="utf-8", newline="") as stream:
        written = list(csv.DictReader(stream))
    for name, column in score(texts, lexicon).items():
        read = str if name == "emotion" else float
        assert [read(row[name]) if row[name] else None for row in written] == pytest.approx(column, abs=1e-6)
