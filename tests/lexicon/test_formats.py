import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_emolex import EmolexError, Lexicon, score
from spacy_emolex.lexicon import native

from ..conftest import pipeline

SAVED = Path(__file__).parent.parent / "saved"


def assert_same(a, b):
    assert (a.terms, a.emotions, a.card, list(a.arrays())) == (b.terms, b.emotions, b.card, list(b.arrays()))
    for name, array in a.arrays().items():
        np.testing.assert_array_equal(array, b.arrays()[name])


def test_edit(tiny):
    edited = tiny.edit(exclude=["UP"], add={"Happy": {"anger": 0.5}, "over it": {"anger": 1, "weight": 3}})
    assert score(["fed up", "happy", "good over it"], edited)["anger"] == [0, 0.5, 0.75]
    assert tiny["happy"] == {"joy": 1, "anger": 0}


def rewritten(lexicon, **members):
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(lexicon.to_bytes())) as old,
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, members.get(name.split(".")[0], old.read(name)))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"emolex": json.dumps({"format": 99})}, "format version 99.*Upgrade"),
        (
            {"emolex": json.dumps({"format": 1, "emotions": ["a", "b"], "card": {"thresholds": 3}})},
            "card is damaged",
        ),
        ({"rows": bytes(10**7)}, "over the limit"),
        ({"weights": bytes(3 * 10**7)}, "over the limit"),
        ({"rows": bytes(3)}, "corrupt"),
        ({"terms": "[1, 2]"}, "corrupt"),
    ],
)
def test_damaged_files_are_refused(tiny, write, members, message):
    with pytest.raises(EmolexError, match=f"a.emolex.*{message}"):
        Lexicon.load(write("a.emolex", rewritten(tiny, **members)))


@given(st.data())
def test_any_cut_or_changed_byte_is_refused_or_harmless(tiny, tmp_path_factory, data):
    whole, path = bytearray(tiny.to_bytes()), tmp_path_factory.getbasetemp() / "any.emolex"
    at = data.draw(st.integers(0, len(whole) - 1))
    path.write_bytes(whole[:at])
    with pytest.raises(EmolexError):
        Lexicon.load(path)
    whole[at] ^= data.draw(st.integers(1, 255))
    path.write_bytes(whole)
    try:
        assert_same(Lexicon.load(path), tiny)
    except EmolexError as error:
        assert "any.emolex" in str(error)


def test_bytes_round_trip(tiny):
    assert_same(native.from_bytes(tiny.to_bytes(), "tiny"), tiny)


def test_files_saved_in_format_1_still_open():
    """Never regenerate these: they stand for what users have saved."""
    lexicon = Lexicon.load(SAVED / "format1.emolex")
    assert (lexicon["happy"], lexicon.card.thresholds) == ({"joy": 1, "anger": 0}, {"joy": 0.25})
    nlp = pipeline()
    nlp.get_pipe("emolex").from_disk(SAVED / "format1_component")
    for doc in (
        nlp("Not happy. Fed up"),
        *DocBin().from_disk(SAVED / "format1.spacy").get_docs(spacy.Vocab()),
    ):
        assert doc._.emotions == {"joy": 0, "anger": 0.75}
        assert [token._.emotion_weight for token in doc] == [0, 0.5, 0, 0.25, 0.25]
        assert ([s["label"] for s in doc._.sentence_labels], doc._.emotion_coverage) == (
            ["anger", "anger"],
            0.75,
        )
