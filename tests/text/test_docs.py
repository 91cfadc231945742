import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_emolex import EmolexError
from spacy_emolex.base import limits
from spacy_emolex.text import docs
from spacy_emolex.text.forms import join

from ..small import TEXTS

BLANK = spacy.blank("en")


def assert_spelled(texts):
    found = docs.characters_of(list(BLANK.pipe(texts)))
    assert all(map(np.array_equal, found, join(texts)))


@given(st.lists(TEXTS, min_size=1, max_size=5), st.sampled_from([1, 150]))
def test_docs_give_the_characters_of_their_texts(texts, copies):
    assert_spelled(texts * copies)


def test_the_spellings_are_bounded(monkeypatch):
    monkeypatch.setattr(docs, "KEPT_CHARS", 4000)
    monkeypatch.setattr(docs, "_SLOTS", 64)  # so that ids fight over slots
    monkeypatch.setattr(docs, "_spellings", docs.Spellings())
    for batch in range(30):
        assert_spelled([f"happy w{batch}x{n} furious" for n in range(60)])
        assert len(docs._spellings._codes) == 4000
    assert_spelled([f"word{n}" for n in range(2000)])  # one batch may need more, until the next
    assert_spelled(["happy"] * 200)
    assert len(docs._spellings._codes) == 4000


@pytest.mark.parametrize("words", [10, 1000])
def test_a_doc_over_the_limit_is_refused(monkeypatch, words):
    monkeypatch.setattr(limits, "TEXT_CHARS", 20)
    with pytest.raises(EmolexError, match="limit"):
        docs.characters_of([BLANK("happy " * words)])
