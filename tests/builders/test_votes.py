import gzip
import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_emolex import EmolexError, Lexicon, build_votes
from spacy_emolex.builders import counting

WORDS = ["sun", "rain", "war", "cake", "null", "root", "cat"]
CSV = "text,joy,fear\nsun cake,9,1\nwar rain war,0,4\nrain cake,2,2\nnobody voted,0,0\n"


def dense(texts, votes, weighting, rank=None):
    """Section 4 of the paper, step by step."""
    words = sorted({word for text in texts for word in text})
    m_de = np.array([[vote / sum(row) for vote in row] for row in votes])
    m_wd = np.array([[text.count(word) for text in texts] for word in words], dtype=float)
    if weighting == "nf":
        m_wd /= [len(text) for text in texts]
    if weighting == "tfidf":
        m_wd *= [[math.log(len(texts) / sum(word in text for text in texts))] for word in words]
    if rank:
        u, s, vt = np.linalg.svd(m_wd, full_matrices=False)
        m_wd = u[:, :rank] * s[:rank] @ vt[:rank]
    m_we = (m_wd @ m_de).clip(0)
    m_we /= m_we.sum(axis=0)
    return {word: row / row.sum() for word, row in zip(words, m_we, strict=True) if row.sum() > 1e-9}


def table(texts, votes):
    return {"text": [" ".join(text) for text in texts]} | dict(
        zip("abc", zip(*votes, strict=True), strict=True)
    )


def assert_same(lexicon, expected):
    assert lexicon.terms == list(expected)
    np.testing.assert_allclose(lexicon.rows, list(expected.values()), atol=1e-5)


@pytest.mark.parametrize("weighting", ["f", "nf", "tfidf"])
@given(
    st.lists(
        st.tuples(
            st.lists(st.sampled_from(WORDS), min_size=1, max_size=6),
            st.lists(st.integers(0, 9), min_size=3, max_size=3).filter(any),
        ),
        min_size=1,
        max_size=12,
    )
)
def test_against_the_paper(weighting, documents):
    texts, votes = zip(*documents, (["other"], [1, 1, 1]), strict=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "BATCH_CHARS", 80)  # so that batches are merged
        assert_same(
            build_votes(table(texts, votes), "a,b,c", weighting=weighting), dense(texts, votes, weighting)
        )


@pytest.mark.parametrize("weighting", ["f", "nf", "tfidf"])
def test_svd(weighting, monkeypatch):
    monkeypatch.setattr(counting, "BATCH_CHARS", 200)
    rng = np.random.default_rng(0)
    texts, votes = [list(rng.choice(WORDS, 4)) for _ in range(30)], rng.integers(1, 9, (30, 3)).tolist()
    assert_same(
        build_votes(table(texts, votes), "a,b,c", weighting=weighting, svd=3),
        dense(texts, votes, weighting, 3),
    )


def test_formats_shares_and_processes_give_one_lexicon(write):
    rows = [line.split(",") for line in CSV.splitlines()[1:]]
    shares = "".join(
        json.dumps({"text": t, "joy": int(j) / 10, "fear": int(f) / 10}) + "\n" for t, j, f in rows
    )
    expected = build_votes(write("a.csv", CSV), "joy,fear")
    assert expected.card.report == {"documents": 3, "documents_without_votes": 1}
    assert build_votes(write("a.csv", CSV), "joy,fear", jobs=2).to_bytes() == expected.to_bytes()
    for path in (write("a.tsv", CSV.replace(",", "\t")), write("a.jsonl.gz", gzip.compress(shares.encode()))):
        np.testing.assert_allclose(build_votes(path, "joy,fear").rows, expected.rows, atol=1e-6)


def test_filters(write):
    path = write("a.csv", CSV + "the xqzv sun,1,1\n")
    assert build_votes(path, "joy,fear", min_count=2).terms == ["cake", "rain", "sun", "war"]
    assert build_votes(path, "joy,fear", wordnet=True).terms == ["cake", "rain", "sun", "war"]


def test_lemma_terms(tagger, write):
    path = write("a.csv", "text,joy,fear\nThe dogs attacked.,0,3\nWe won prizes.,3,0\n")
    assert build_votes(path, "joy,fear", terms="lemmapos", wordnet=True).terms == [
        "attack#v",
        "dog#n",
        "prize#n",
        "win#v",
    ]
    assert build_votes(path, "joy,fear", terms="lemma")["win"] == {"joy": 1, "fear": 0}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,joy\nsun,1\n", "no column 'fear'. The columns are: text, joy"),
        ("text,joy,fear\nsun,1,1\nwar,1,-2\n", "line 3: -2 in column 'fear' is negative"),
        ("text,joy,fear\nsun,many,1\n", "line 2: 'many' in column 'joy' is not a number"),
        ("text,joy,fear\nsun,nan,1\n", "line 2: 'nan'"),
        ("text,joy,fear\nsun,inf,1\n", "line 2: 'inf'"),
        ("text,joy,fear\nsun,1,0\n", "nobody voted for fear"),
        ("text,joy,fear\nsun,1,0\n...,0,1\n", "no term is left in the documents with votes for fear"),
        ("text,joy,fear\nsun,0,0\n", "no document has a vote"),
        ("text,joy,fear\n", "empty"),
        ("", "empty"),
        ("text,joy,fear\n今天很开心,1,1\n", "--lang zh"),
    ],
)
def test_bad_corpora(write, content, message):
    with pytest.raises(EmolexError, match=message):
        build_votes(write("a.csv", content), "joy,fear")


def test_the_command(emolex, write, tmp_path):
    printed = emolex(
        "build", "votes", write("a.csv", CSV), "-o", tmp_path / "out", "--emotions", "glee=joy,fear"
    )
    assert "left out 1 with no votes" in printed.err
    lexicon = Lexicon.load(tmp_path / "out")
    assert lexicon["war"] == {"glee": 0, "fear": 1}
    assert lexicon.card.corpora[0]["name"] == "a.csv"
