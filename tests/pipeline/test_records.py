import pickle

import pytest
from spacy.tokens import Doc, DocBin

from spacy_emolex import EmolexError
from spacy_emolex.pipeline.extensions import record_key

from ..conftest import pipeline
from .test_views import TEXT, results


@pytest.mark.parametrize(
    "copy",
    [
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: next(
            DocBin().from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes()).get_docs(doc.vocab)
        ),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        Doc.copy,
    ],
)
def test_docs_survive_copying(any_nlp, copy):
    assert results(copy(any_nlp(TEXT))) == results(any_nlp(TEXT))


@pytest.mark.filterwarnings("ignore:.*W101")
def test_cut_and_joined_docs_are_never_stale(nlp):
    doc = nlp(TEXT)
    assert doc[5:].as_doc(copy_user_data=True)._.emotions is None
    assert Doc.from_docs([doc, nlp("sad")])._.emotions is None


def test_scoring_again_replaces_what_was_read(rich_nlp, tiny_path):
    doc = rich_nlp("happy")
    assert doc[0]._.emotions["joy"] == pytest.approx(0.8)
    assert pipeline(lexicon=tiny_path)(doc)[0]._.emotions["joy"] == 1


def test_a_doc_from_a_later_release_says_so(rich_nlp):
    doc = rich_nlp(TEXT)
    head, *rest = doc.user_data[record_key("")]
    doc.user_data[record_key("")] = (bytes([head[0] + 1]) + head[1:], *rest)
    with pytest.raises(EmolexError, match="newer spacy_emolex"):
        results(doc)
