import pytest
from spacy.tokens import Doc

from spacy_emolex import EmolexError, Lexicon, score

from ..conftest import pipeline


@pytest.fixture
def lemma_path(write):
    return str(
        write("mood.txt", "Lemma#PoS\tAFRAID\tHAPPY\nkill#v\t0.9\t1E-1\nkill#n\t0.5\t0.5\nparty#n\t0\t1\n")
    )


def test_a_lemma_lexicon_says_what_is_missing(lemma_path):
    with pytest.raises(EmolexError, match="no lemmas and no parts of speech"):
        pipeline(lexicon=lemma_path)("They killed it")


def test_a_lemma_lexicon_reads_annotations(lemma_path):
    nlp = pipeline(lexicon=lemma_path)
    doc = nlp(Doc(nlp.vocab, words=["Killed", "parties"], lemmas=["Kill", "party"], pos=["VERB", "PROPN"]))
    assert doc._.emotions == pytest.approx({"afraid": 0.45, "happy": 0.55})


def test_lemmas_agree_with_score(tagger, lemma_path):
    nlp, texts = tagger(), ["They killed the parties.", "They didn't kill it.\n\nA party!", "", " "]
    nlp.add_pipe("emolex", config={"lexicon": lemma_path})
    assert [doc._.emotions["happy"] for doc in nlp.pipe(texts)] == score(texts, lemma_path)["happy"]
    assert score(texts, Lexicon.load(lemma_path).edit(exclude=["kill"]))["happy"][0] == 1
