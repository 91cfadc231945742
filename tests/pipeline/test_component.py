import json
import multiprocessing
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given
from spacy.tokens import Doc

from spacy_emolex import EmolexError
from spacy_emolex.base import limits

from ..conftest import pipeline, run_python
from ..small import TEXTS
from .test_views import TEXT

GERMAN = spacy.blank("de")


@given(TEXTS)
def test_the_tokenizer_does_not_matter(any_nlp, text):
    def read(doc):
        return doc._.emotions, doc._.emotion, doc._.emotion_valence, doc._.emotion_coverage

    cuts = [list(text), [text] if text else []]
    docs = [Doc(any_nlp.vocab, words=words, spaces=[False] * len(words)) for words in cuts] + [GERMAN(text)]
    assert [read(any_nlp(doc)) for doc in docs] == [read(any_nlp(text))] * 3


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_processes(rich_path, write, start):
    if start not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this system cannot {start}")
    config = {"lexicon": rich_path, "spans_key": "sc", "cats": True, "add": [{"term": "was", "degree": 0.5}]}
    script = write(
        "run.py",
        "import json, multiprocessing, spacy\n"
        "if __name__ == '__main__':\n"
        f"    multiprocessing.set_start_method({start!r})\n"
        f"    nlp = spacy.blank('en'); nlp.add_pipe('emolex', config={config!r})\n"
        f"    docs = nlp.pipe([{TEXT!r}] * 4, n_process=2, batch_size=1)\n"
        "    print(json.dumps([[d._.emotions, d[3]._.emotion_valence, d.cats, len(d.spans['sc'])] for d in docs]))\n",
    )
    doc = pipeline(**config)(TEXT)
    assert (
        json.loads(run_python(script).stdout)
        == [[doc._.emotions, doc[3]._.emotion_valence, doc.cats, len(doc.spans["sc"])]] * 4
    )


def test_threads_can_share_a_component(tiny_path):
    nlp = pipeline(lexicon=tiny_path)
    batches = [[nlp.make_doc(f"w{k}x{n} happy") for n in range(200)] for k in range(16)]
    with ThreadPoolExecutor(4) as pool:
        done = pool.map(lambda batch: [doc._.emotion for doc in nlp.get_pipe("emolex").pipe(batch)], batches)
    assert {label for labels in done for label in labels} == {"joy"}


def test_the_error_handler_hears_of_each_bad_doc_alone(tiny_path, monkeypatch):
    nlp, texts, heard = (
        pipeline(lexicon=tiny_path),
        ["happy", "far too long", "furious", "too long again"],
        [],
    )
    monkeypatch.setattr(limits, "TEXT_CHARS", 10)
    with pytest.raises(EmolexError, match="limit"):
        list(nlp.pipe(texts))
    nlp.set_error_handler(
        lambda name, component, docs, error: heard.append((name, [doc.text for doc in docs], type(error)))
    )
    assert [doc._.emotion for doc in nlp.pipe(texts)] == ["joy", "anger"]
    assert heard == [("emolex", [text], EmolexError) for text in texts[1::2]]


def test_memory_zone(any_nlp):
    for _ in range(2):
        with any_nlp.memory_zone():
            found = [doc._.emotions for doc in any_nlp.pipe([TEXT + " zzzq"] * 30)]
        assert found[-1] == any_nlp(TEXT + " zzzq")._.emotions


def test_a_memory_zone_frees_new_words(rich_path):
    nlp = pipeline(lexicon=rich_path, spans_key="sc", cats=True)
    sizes = set()
    for zone in range(3):
        with nlp.memory_zone():
            docs = nlp.pipe(f"w{zone}x{n} furious" for n in range(100))
            assert {(doc._.emotion, doc[1]._.emotion, doc.spans["sc"][0].label_) for doc in docs} == {
                ("anger",) * 3
            }
        sizes.add(len(nlp.vocab.strings))
    assert len(sizes) == 1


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


@pytest.mark.parametrize(
    ("lang", "config", "message"),
    [
        ("en", {"lexicon": "lexicons/mine.tvs"}, "lexicons/mine.tvs"),
        ("fi", {}, "'fi'"),
        ("en", {"method": "votes"}, "top_vote"),
        ("en", {"method": "svm"}, "--svm"),
        ("en", {"add": [{"term": "x", "glee": 1.0}]}, "glee"),
        ("en", {"add": [{"joy": 1.0}]}, "needs its term"),
    ],
)
def test_wrong_settings_are_errors(lang, config, message):
    with pytest.raises(EmolexError, match=message):
        pipeline(lang, **config)("text")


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
    assert (doc[7].text, doc[7]._.emotions) == ("terrifying", nlp(TEXT)[8]._.emotions)


def test_the_scorer_reports_on_cats(nlp):
    examples = [
        spacy.training.Example.from_dict(nlp.make_doc(text), {"cats": {"joy": joy, "fear": 1 - joy}})
        for text, joy in [("wonderful", 1.0), ("terrified", 0.0), ("delighted", 1.0)]
    ]
    found = nlp.evaluate(examples)
    assert found["emolex_r"] > 0.9
    assert found["emolex_f"] == found["emolex_accuracy"] == 1
