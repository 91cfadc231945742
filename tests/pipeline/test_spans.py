import pytest
from spacy import displacy
from spacy.tokens import DocBin

from ..conftest import pipeline


def spans_of(doc):
    return [(span.text, span.label_) for span in doc.spans["emotions"]]


def test_the_emotional_terms_become_spans(rich_path):
    nlp = pipeline(lexicon=rich_path, spans_key="emotions")
    docs = nlp.pipe(
        ["Fed up with the table, not happy 👍🏽", "", "table", "#sad, <b> great </b>", "happy_rude"]
    )
    assert list(map(spans_of, docs)) == [
        [("Fed up", "anger"), ("happy", "anger"), ("👍🏽", "joy")],
        [],
        [],
        [("sad", "anger"), ("great", "joy")],
        [("happy_rude", "joy")],
    ]


def test_displacy_draws_them_and_a_docbin_keeps_them(rich_path):
    doc = pipeline(lexicon=rich_path, spans_key="emotions")("We are fed up")
    assert "anger" in displacy.render(doc, style="span", options={"spans_key": "emotions"}, jupyter=False)
    assert spans_of(next(DocBin(docs=[doc]).get_docs(doc.vocab))) == [("fed up", "anger")]


def test_cats_are_added_to_those_present(rich_path):
    nlp = pipeline(lexicon=rich_path, cats=True, prefix="my_")
    doc = nlp.make_doc("happy")
    doc.cats["spam"] = 1.0
    assert nlp(doc).cats == pytest.approx({"spam": 1, "my_joy": 0.8, "my_anger": 0})


def test_neither_is_set_by_default(rich_nlp):
    doc = rich_nlp("happy")
    assert (doc.cats, dict(doc.spans)) == ({}, {})
