import csv
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_emolex import EmolexError, Lexicon, score, score_file
from spacy_emolex.base import limits
from spacy_emolex.scoring.scorer import Scorer
from spacy_emolex.text import docs, units

from ..conftest import pipeline

WORDS = "I not never happy fed up can't wait but so sooo #sad GREAT don’t xqzv ! ? . , :) >:( ❤️ 👍🏽 http://a.b/sad 好"
TEXTS = st.lists(
    st.tuples(
        st.sampled_from(WORDS.split()) | st.text(max_size=4),
        st.sampled_from([" ", " ", "", "  ", "\n", "\n\n"]),
    ),
    max_size=25,
).map(lambda pairs: "".join(word + gap for word, gap in pairs))


def scores(text, lexicon, **settings):
    return [column[0] for column in score([text], lexicon, **settings).values()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("happy furious", [1 / 3, 2 / 3, "anger", 1]),
        ("so happy xqzv", [0.8, 0, "joy", 2 / 3]),
        ("fed up", [0, 0.9, "anger", 1]),
        ("fed\nup", [0, 0.9, "anger", 1]),
        ("fed\n\nup", [0.2, 0, "joy", 0.5]),
        ("not happy", [0, 0, "neutral", 0.5]),
        ("not fed up", [0, 0, "neutral", 2 / 3]),
        ("not furious, happy", [1, 0, "joy", 2 / 3]),
        ("not furious but happy", [1, 0, "joy", 0.5]),
        ("not only happy", [1, 0, "joy", 1 / 3]),
        ("not bad happy", [0.7, 0, "joy", 1]),
        ("not :-)", [1, 0, "joy", 0.5]),
        ("goood", [0.8, 0, "joy", 1]),
        ("happy's", [1, 0, "joy", 1]),
        ("happy!!!", [0.7, 1 / 30, "joy", 1]),
        ("xqzv!", [0, 0, None, 0]),
        ("http://x.org/happy @happy", [0, 0, None, 0]),
    ],
)
def test_the_scoring_rule(tiny, text, expected):
    assert scores(text, tiny) == pytest.approx(expected)


def test_negation_can_be_off(tiny):
    assert scores("not happy", tiny, negation=False)[:3] == [1, 0, "joy"]


def test_nothing_reaches_across_texts(tiny):
    assert score(["not", "happy", "!", "fed", "up"], tiny)["emotion"] == [None, "joy", None, None, "joy"]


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
def test_score_the_command_and_the_component_agree(nlp, tmp_path_factory, texts):
    expected = score(texts)
    # Enough Docs to take the batched way in; the last are read one at a time.
    made = [*nlp.pipe(texts * 130)][-len(texts) :] + [nlp(text) for text in texts]
    for i, doc in enumerate(made):
        row = {name: column[i % len(texts)] for name, column in expected.items()}
        assert doc._.emotions | {"emotion": doc._.emotion, "coverage": doc._.emotion_coverage} == row
    path = tmp_path_factory.getbasetemp() / "agree.csv"
    score_file({"text": [text.replace("\0", " ") for text in texts]}, path)
    with path.open(encoding="utf-8", newline="") as stream:
        written = list(csv.DictReader(stream))
    for name, column in score([text.replace("\0", " ") for text in texts]).items():
        found = [row[name] or None if name == "emotion" else float(row[name]) for row in written]
        assert found == pytest.approx(column, abs=1e-6)


@given(TEXTS)
def test_tokens_add_up_to_the_doc(nlp, text):
    doc = nlp(text)
    total = sum((token._.emotion_weight * token._.emotion_vector for token in doc), np.zeros(6))
    assert total == pytest.approx(doc._.emotion_vector, abs=1e-6)
    assert doc[:]._.emotions == pytest.approx(doc._.emotions)
    assert doc._.emotion_matrix.tolist() == [token._.emotion_vector.tolist() for token in doc]


@given(TEXTS)
def test_the_tokenizer_does_not_matter(nlp, text):
    by_character = Doc(nlp.vocab, words=list(text), spaces=[False] * len(text))
    assert nlp(by_character)._.emotions == nlp(text)._.emotions


def test_caches_are_bounded(tiny_path, monkeypatch):
    monkeypatch.setattr(units, "CACHE_SIZE", 50)
    monkeypatch.setattr(docs, "CACHE_SIZE", 50)
    nlp = pipeline(lexicon=tiny_path)
    made = list(nlp.pipe((f"happy w{n} furious" for n in range(2000)), batch_size=40))
    assert {doc._.emotion for doc in made} == {"anger"}
    matcher = nlp.get_pipe("emolex")._scorer.matcher
    assert len(matcher.reader) <= 50
    assert len(matcher._docs._numbers) < 100


def test_threads_can_share_a_component(tiny_path):
    nlp = pipeline(lexicon=tiny_path)
    batches = [[nlp.make_doc(f"w{k}x{n} happy") for n in range(200)] for k in range(16)]
    with ThreadPoolExecutor(4) as pool:
        done = pool.map(lambda batch: [doc._.emotion for doc in nlp.get_pipe("emolex").pipe(batch)], batches)
    assert {label for labels in done for label in labels} == {"joy"}


def test_a_long_text_sums_without_drift(tiny):
    assert scores("so good furious. " * 100_000, tiny) == pytest.approx(
        scores("so good furious.", tiny), abs=1e-7
    )


def test_thresholds_decide_neutral():
    lexicon = Lexicon(["a", "b"], ["joy", "fear"], np.array([[0.4, 0.3], [0.4, 0.1]]), np.ones(2))
    scorer = Scorer(lexicon.with_card(thresholds={"joy": 0.5, "fear": 0.25}))
    assert scorer.table(["a", "b", "c"])["emotion"] == ["fear", "neutral", None]
