import gc
import json
import weakref

import numpy as np
import pytest
from hypothesis import given
from spacy.tokens import Doc

from ..conftest import pipeline
from ..small import TEXTS

TEXT = "I was very happy. New York was terrifying, but not rude! :("


def results(doc):
    def shared(owner):
        return owner._.emotions, owner._.emotion, owner._.emotion_valence, owner._.emotion_arousal

    tokens = [(shared(token), token._.emotion_weight) for token in doc]
    return shared(doc), doc._.emotion_coverage, doc._.sentence_labels, tokens


def test_the_extensions(tiny_path):
    doc = pipeline(lexicon=tiny_path)("So happy. We are fed up")
    assert doc._.emotions == pytest.approx({"joy": 1 / 2.25, "anger": 0.9 / 2.25})
    assert {type(value) for value in doc._.emotions.values()} == {float}
    assert doc._.emotion_vector.dtype == doc._.emotion_matrix.dtype == np.float32
    assert [token._.emotion_weight * 2.25 for token in doc] == pytest.approx([0.25, 1, 0, 0, 0, 0.5, 0.5])
    assert doc[3]._.emotions == {"joy": 0, "anger": 0}
    assert (doc[3:]._.emotion, doc[3:]._.emotion_coverage, doc[3:5]._.emotion, doc[2:2]._.emotion) == (
        "anger",
        0.5,
        None,
        None,
    )
    assert doc._.sentence_labels[1] == {
        "start_char": 10,
        "end_char": 23,
        "label": "anger",
        "score": pytest.approx(0.9),
        "emoticon": "X-(",
        "quadrant": "negative_energetic",
        "polarity": "negative",
        "valence": None,
        "arousal": None,
    }
    assert json.dumps(doc.to_json(underscore=["emotions", "sentence_labels"]))
    assert not doc.has_annotation("SENT_START")


def test_an_unprocessed_doc_has_none(nlp):
    doc = nlp.make_doc(TEXT)
    assert [
        doc._.emotions,
        doc._.emotion_matrix,
        doc._.sentence_labels,
        doc[0]._.emotion_weight,
        doc[:2]._.emotion,
        doc[0]._.emotion,
        doc._.emotion_valence,
        doc[:2]._.emotion_context,
    ] == [None] * 8


def test_changing_a_result_does_not_change_the_doc(nlp):
    doc = nlp(TEXT)
    before = results(doc)
    doc._.emotions.clear()
    doc._.emotion_matrix[:] = 9
    doc[1]._.emotion_vector[:] = 9
    assert results(doc) == before


def test_the_pipelines_sentences_are_used(nlp):
    doc = nlp(Doc(nlp.vocab, words=["happy", "sad"], sent_starts=[True, True]))
    assert [sentence["label"] for sentence in doc._.sentence_labels] == ["joy", "sadness"]


def test_retokenizing_keeps_rows_on_their_words(tiny_path):
    doc = pipeline(lexicon=tiny_path)("so good xy furious")
    assert doc[3]._.emotions["anger"] == 1
    with doc.retokenize() as retokenizer:  # as many tokens as before, in other places
        retokenizer.merge(doc[0:2])
        retokenizer.split(doc[2], ["x", "y"], heads=[(doc[2], 0), (doc[2], 0)])
    assert [token._.emotions["joy"] for token in doc] == pytest.approx([0.64, 0, 0, 0])
    assert [token._.emotion_weight * 3.25 for token in doc] == pytest.approx([1.25, 0, 0, 2])


@given(TEXTS)
def test_tokens_add_up_to_the_doc(any_nlp, text):
    doc = any_nlp(text)
    total = sum((token._.emotion_weight * token._.emotion_vector for token in doc), 0 * doc._.emotion_vector)
    assert total == pytest.approx(doc._.emotion_vector, abs=1e-6)
    assert doc[:]._.emotions == pytest.approx(doc._.emotions)
    assert doc._.emotion_matrix.tolist() == [token._.emotion_vector.tolist() for token in doc]


def test_a_token_has_its_values_in_context(write):
    add = [{"term": "slightly", "degree": 0.5}, {"term": "but", "attention": 0.25, "side": "previous"}]
    doc = pipeline(lexicon=str(write("a.csv", "term,joy\nglad,0.8\n")), add=add)("glad but slightly glad")
    assert [token._.emotions["joy"] for token in doc] == pytest.approx([0.8, 0, 0, 0.4])
    assert [token._.emotion_weight for token in doc] == pytest.approx([0.2, 0, 0, 0.8])
    assert doc[3:]._.emotions == pytest.approx({"joy": 0.4})


def test_a_tokens_label(rich_nlp):
    doc = rich_nlp("fed up with the table, not happy :)")
    assert [token._.emotion for token in doc] == ["anger", "anger", *["neutral"] * 5, "anger", "joy"]


def test_axes(rich_nlp):
    doc = rich_nlp("We are happy. Furious")
    owners = doc, doc[:4], doc[4], doc[0], doc[:2]
    assert [owner._.emotion_valence for owner in owners] == pytest.approx([-1 / 3, 0.8, -0.9, None, None])
    assert [owner._.emotion_arousal for owner in owners] == pytest.approx([0.65, 0.4, 0.9, None, None])
    assert [s[axis] for s in doc._.sentence_labels for axis in ("valence", "arousal")] == pytest.approx(
        [0.8, 0.4, -0.9, 0.9]
    )
    assert list(doc._.emotions) == ["joy", "anger"]


def test_a_lexicon_without_axes_gives_none(tiny_path):
    doc = pipeline(lexicon=tiny_path)("happy")
    assert (doc._.emotion_valence, doc[:]._.emotion_arousal, doc[0]._.emotion_valence) == (None, None, None)


def test_tokens_are_found_among_markup(rich_nlp):
    doc = rich_nlp('<div class="rude"> Not &amp; <br> happy </div> furious')
    assert {token.text: token._.emotion for token in doc if token._.emotion != "neutral"} == {
        "happy": "joy",
        "furious": "anger",
    }


def test_a_doc_is_freed_after_it_is_read(rich_nlp):
    doc = rich_nlp(TEXT)
    results(doc)
    alive = weakref.ref(doc)
    del doc
    gc.collect()
    assert alive() is None


def test_an_empty_doc(rich_nlp):
    doc = rich_nlp("")
    assert results(doc) == (({"joy": 0, "anger": 0}, None, None, None), 0, [], [])
    assert doc._.emotion_matrix.shape == (0, 2)
