"""`build translated`, with made-up embeddings in which each word lies beside its translation."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_emolex import EmolexError, Lexicon, build_translated, score
from spacy_emolex.builders import translated
from spacy_emolex.builders.fitted.fitting import card_for
from spacy_emolex.builders.neighbours import Neighbours
from spacy_emolex.builders.stems import with_stems, without_variants

MEANINGS = {"happy": ["glücklich", "froh"], "furious": ["wütend"], "table": ["tisch"], "chair": ["stuhl"], "door": ["tür"], "turks": ["türken"]}  # fmt: skip
WORDS = {"en": list(MEANINGS), "de": [word for words in MEANINGS.values() for word in words]}


@pytest.fixture(autouse=True)
def model(monkeypatch):
    def embed(texts, *arguments, **options):
        return np.array([[text in (en, *de) for en, de in MEANINGS.items()] for text in texts], dtype="f")

    monkeypatch.setattr(translated, "embed", embed)
    monkeypatch.setattr(translated, "common_words", lambda lang, count=99: WORDS.get(lang, [])[:count])


@pytest.fixture
def mine(write):
    return write("mine.csv", "term,joy,anger\nhappy,0.9,0\nfurious,0,0.8\nturks,0,0.5\n😡,0,1\n")


def test_a_users_own_list(mine):
    texts = [
        "Ich bin froh",
        "Er ist wütend",
        "der Tisch",
        "Ich bin nicht froh",
        "😡",
        "die Türken",
        "ein glücklicher Tag",
    ]
    scores = score(texts, build_translated(mine, "de"))
    assert scores["emotion"] == ["joy", "anger", None, "neutral", "anger", "neutral", "joy"]
    assert scores["joy"][0] == pytest.approx(0.9, abs=0.01)


def test_axes_thresholds_and_shifters_are_carried():
    rows, axes = np.array([[0.6], [0], [0]]), np.array([[0.7, 0.2], [-0.7, 0.7], [0, 0]])
    source = Lexicon(
        WORDS["en"][:3],
        ["joy"],
        rows,
        np.ones(3),
        card=card_for("en"),
        axes=axes,
        axis_weights=np.ones((3, 2)),
    )
    lexicon = build_translated(source.with_card(thresholds={"joy": 0.5}), "de")
    scores = score(["froh", "sehr froh", "ein bisschen froh", "wütend"], lexicon)
    assert scores["emotion"] == ["joy", "joy", "neutral", "neutral"]
    assert scores["valence"] == pytest.approx([0.7, 0.84, 0.42, -0.7], abs=0.01)


def test_the_command_with_texts_for_a_language_with_no_list(emolex, mine, write, tmp_path):
    arguments = ["build", "translated", "--from", mine, "--lang", "lb", "-o", tmp_path / "lb.emolex"]
    with pytest.raises(EmolexError, match="--texts"):
        emolex(*arguments)
    emolex(*arguments, "--texts", write("posts.txt", "froh tisch\nwütend stuhl\n"))
    assert score("wütend", tmp_path / "lb.emolex")["emotion"] == ["anger"]


def test_a_lexicon_is_not_carried_into_its_own_language():
    with pytest.raises(EmolexError, match="already"):
        build_translated("en", "en")


def test_a_rarer_spelling_without_accents_shares_the_row():
    words = ["si", "sí", "pésimo", "pesimo"]
    lexicon = Lexicon(words, ["anger"], np.arange(4)[:, None] / 4, np.ones(4), card=card_for("es"))
    assert score(words, without_variants(lexicon, words))["anger"] == [0, 0.25, 0.5, 0.5]


def test_stems_reach_only_unknown_words():
    lexicon = Lexicon(
        ["испуганный", "испуганная"], ["fear"], np.array([[0.5], [1]]), np.ones(2), card=card_for("ru")
    )
    assert score(["испуганный", "испуганными"], with_stems(lexicon))["fear"] == [0.5, 0.75]


@given(st.integers(0, 10_000), st.integers(1, 9))
def test_neighbours_are_the_nearest(seed, count):
    ours, theirs = np.random.default_rng(seed).normal(size=(2, 6, 3))
    nearest = Neighbours.of(ours, theirs, count)
    assert np.sort(nearest.likeness) == pytest.approx(np.sort(ours @ theirs.T)[:, -count:])
    assert nearest.mean(np.ones(6), 5) == pytest.approx(1)
