import json
import pickle
import shutil

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

from spacy_emolex import EmolexError, Lexicon, score

from ..conftest import pipeline, run_python

TEXT = "I loved the film. New York was terrifying, not happy! :("


def results(doc):
    tokens = [(token._.emotions, token._.emotion_weight) for token in doc]
    return doc._.emotions, doc._.emotion, doc._.emotion_coverage, doc._.sentence_labels, tokens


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
    ] == [None] * 5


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
def test_docs_survive_copying(nlp, copy):
    assert results(copy(nlp(TEXT))) == results(nlp(TEXT))


@pytest.mark.filterwarnings("ignore:.*W101")
def test_cut_and_joined_docs_are_never_stale(nlp):
    doc = nlp(TEXT)
    assert doc[5:].as_doc(copy_user_data=True)._.emotions is None
    assert Doc.from_docs([doc, nlp("sad")])._.emotions is None


def test_retokenizing_keeps_rows_on_their_words(tiny_path):
    doc = pipeline(lexicon=tiny_path)("so good xy furious")
    assert doc[3]._.emotions["anger"] == 1
    with doc.retokenize() as retokenizer:  # as many tokens as before, in other places
        retokenizer.merge(doc[0:2])
        retokenizer.split(doc[2], ["x", "y"], heads=[(doc[2], 0), (doc[2], 0)])
    assert [token._.emotions["joy"] for token in doc] == pytest.approx([0.64, 0, 0, 0])
    assert [token._.emotion_weight * 3.25 for token in doc] == pytest.approx([1.25, 0, 0, 2])


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_processes(nlp, write, start):
    script = write(
        "run.py",
        "import json, multiprocessing, spacy\n"
        "if __name__ == '__main__':\n"
        f"    multiprocessing.set_start_method({start!r})\n"
        "    nlp = spacy.blank('en'); nlp.add_pipe('emolex')\n"
        f"    docs = nlp.pipe([{TEXT!r}] * 4, n_process=2, batch_size=1)\n"
        "    print(json.dumps([[d._.emotions, d[1]._.emotions] for d in docs]))\n",
    )
    assert json.loads(run_python(script).stdout) == [[nlp(TEXT)._.emotions, nlp(TEXT)[1]._.emotions]] * 4


def test_a_new_process_reads_pickles_and_docbins(tiny_path, write):
    nlp = pipeline(lexicon=tiny_path, prefix="my_")
    pickled = write("nlp.pickle", pickle.dumps(nlp))
    saved = write("docs.spacy", DocBin(store_user_data=True, docs=[pipeline()("so sad")]).to_bytes())
    code = (
        f"import pickle, spacy; print(pickle.load(open({str(pickled)!r}, 'rb'))('happy')._.my_emotion)\n"
        f"print(next(spacy.tokens.DocBin().from_disk({str(saved)!r}).get_docs(spacy.Vocab()))._.emotion)"
    )
    assert run_python("-c", code).stdout.split() == ["joy", "sadness"]


def test_an_unused_component_imports_nothing_heavy():
    code = "import spacy, sys; spacy.blank('en'); print(*[m for m in sys.modules if m.startswith('spacy_emolex.')])"
    assert {name.split(".")[1] for name in run_python("-c", code).stdout.split()} == {
        "about",
        "base",
        "pipeline",
    }


def test_memory_zone(nlp):
    for _ in range(2):
        with nlp.memory_zone():
            found = [doc._.emotions for doc in nlp.pipe([TEXT + " zzzq"] * 30)]
        assert found[-1] == nlp(TEXT + " zzzq")._.emotions


def test_a_saved_pipeline_needs_no_source(tiny_path, tmp_path, write):
    source = shutil.copy(tiny_path, tmp_path / "gone.csv")
    placement = write("place.csv", "label,emoticon,quadrant\njoy,:D,positive silent\n")
    nlp = pipeline(
        lexicon=str(source),
        exclude=["good"],
        add=[{"term": "yay", "joy": 0.5}, {"term": "u.s. $", "joy": 1}],
        placement=str(placement),
    )
    source.unlink()
    placement.unlink()
    nlp.to_disk(tmp_path / "saved")
    sourced = spacy.blank("en")
    sourced.add_pipe("emolex", source=spacy.load(tmp_path / "saved"))
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for other in (spacy.load(tmp_path / "saved"), sourced, from_bytes):
        assert other.get_pipe("emolex").to_bytes() == nlp.get_pipe("emolex").to_bytes()
        assert other("good yay")._.emotions == {"joy": 0.5, "anger": 0}
        assert other("yay")._.sentence_labels[0]["quadrant"] == "positive_silent"
    overridden = spacy.load(tmp_path / "saved", config={"components.emolex.lexicon": "en"})
    assert len(overridden("happy")._.emotions) == 6


def test_two_lexicons(tiny_path):
    nlp = pipeline()
    nlp.add_pipe("emolex", name="news", config={"lexicon": "en_news", "prefix": "news_"})
    doc, other = nlp(TEXT), pipeline(lexicon=tiny_path)(TEXT)
    assert list(doc._.news_emotions) == ["love", "wow", "haha", "sad", "angry"]
    assert (len(doc[1]._.emotions), len(other[1]._.emotions)) == (6, 2)


def test_another_packages_extension_is_not_replaced():
    Span.set_extension("theirs_emotion", default="theirs")
    with pytest.raises(EmolexError, match="already in use"):
        pipeline(prefix="theirs_")
    assert Span.get_extension("theirs_emotion")[0] == "theirs"


@pytest.mark.parametrize(
    ("lang", "config", "message"),
    [
        ("en", {"lexicon": "lexicons/mine.tvs"}, "lexicons/mine.tvs"),
        ("de", {}, "'de'"),
        ("en", {"method": "votes"}, "top_vote"),
        ("en", {"method": "svm"}, "--svm"),
        ("en", {"add": [{"term": "x", "glee": 1.0}]}, "glee"),
    ],
)
def test_wrong_settings_are_errors(lang, config, message):
    with pytest.raises(EmolexError, match=message):
        pipeline(lang, **config)("text")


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


@pytest.mark.parametrize(
    "place", [{"first": True}, {"before": "parser"}, {"before": "merge_entities"}, {"last": True}]
)
def test_anywhere_in_a_full_pipeline(tagger, nlp, place):
    full = tagger()
    full.add_pipe("merge_entities")
    before = full(TEXT).to_json()
    full.add_pipe("emolex", **place)
    doc = full(TEXT)
    assert doc.to_json() == before
    assert doc._.emotions == nlp(TEXT)._.emotions
    assert doc[7]._.emotions == nlp("terrifying")._.emotions


def test_the_scorer_reports_on_cats(nlp):
    examples = [
        spacy.training.Example.from_dict(nlp.make_doc(text), {"cats": {"joy": joy, "fear": 1 - joy}})
        for text, joy in [("wonderful", 1.0), ("terrified", 0.0), ("delighted", 1.0)]
    ]
    found = nlp.evaluate(examples)
    assert found["emolex_r"] > 0.9
    assert found["emolex_f"] == found["emolex_accuracy"] == 1
