"""The steps that the bundled lexicons' recipes share."""

import numpy as np
import pytest

from scripts.recipes import headlines, mixture, ratings
from spacy_emolex.builders.fitted import teacher
from spacy_emolex.corpora.labelled import from_labels
from spacy_emolex.corpora.semeval import EMOTIONS


def test_unseen_words_take_their_forms_and_texts_with_them():
    texts = ["Hating it", "a GREAT day", "we chatted", "the boat"]
    assert mixture.without(ratings.unfeeling(texts), ["hate", "great"]).texts == texts[2:]


def test_a_clear_term_keeps_its_emotion_and_is_heavy_unless_silent():
    rated = ratings.as_lexicon(from_labels("terms", ["wow", "eek"], [["surprise"], ["fear"]], EMOTIONS), "en")
    fitted = rated.edit(add={"wow": {"joy": 0.7, "surprise": 0.4, "weight": 0.2}, "eek": {"weight": 0}})
    mended = mixture.true_to_ratings(fitted, rated)
    assert mended.senses("wow")[0] == ("surprise", pytest.approx(0.7))
    assert mended.weights.tolist() == pytest.approx([0.85, 0])


def test_the_teacher_rates_only_new_headlines_after_those_like_them(monkeypatch):
    known = [f"{kind} number {n} today" for kind in ("Crash", "Win") for n in range(20)]
    rated = from_labels("headlines", known, [["sadness"]] * 20 + [["joy"]] * 20, EMOTIONS)
    new = ["Crash on the coast road", "Win for the home side"]
    monkeypatch.setattr(ratings, "headlines", lambda root: rated)
    monkeypatch.setattr(ratings, "rated", lambda lang, name: rated)
    rows = [{"link_name": title} for title in [*known, "Home page", *new, *new]]
    monkeypatch.setattr(headlines.public, "facebook_rows", lambda root: rows)
    monkeypatch.setattr(
        teacher, "embed", lambda texts, *_, **__: np.eye(2)[[int("Win" in text) for text in texts]]
    )
    own, taught = headlines.rated_and_taught(None)
    assert (own.texts, taught.texts) == (known, new)
    assert [EMOTIONS[i] for i in taught.gold.argmax(axis=1)] == ["sadness", "joy"]
    assert np.sign(taught.axes["valence"]).tolist() == [-1, 1]
