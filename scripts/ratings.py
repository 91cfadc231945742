"""The model-labelled data in assets/model_labelled, as corpora and as a lexicon of ratings."""

from pathlib import Path

import numpy as np

from spacy_emolex.corpora.labelled import Corpus
from spacy_emolex.corpora.semeval import EMOTIONS
from spacy_emolex.lexicon.table import Lexicon

from . import ROOT, public

FOLDER = ROOT / "assets" / "model_labelled" / "en"


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (FOLDER / f"{name}.tsv").read_text("utf-8").splitlines()[1:]]


def rated(name: str) -> Corpus:
    rows = _rows(name)
    gold = np.array([row[1:7] for row in rows], dtype=np.float32) / 9
    return Corpus(name, [row[0] for row in rows], EMOTIONS, gold)


def fine_labels(name: str) -> dict[str, str]:
    """The GoEmotions label of each phrase or emoji."""
    return {row[0]: row[7] for row in _rows(name)}


def headlines(root: Path) -> Corpus:
    """The Facebook pages' distinct headlines. Those with no rating have NaN, for a teacher to fill."""
    by_id = rated("headlines")
    ratings = dict(zip(by_id.texts, by_id.gold, strict=True))
    gold: dict[str, np.ndarray] = {}
    for row in public.facebook_rows(root):
        text = " ".join(row["link_name"].split())
        if row["status_id"] in ratings:
            gold[text] = ratings[row["status_id"]]
        elif row["status_type"] == "link" and text.count(" ") >= 2:
            gold.setdefault(text, np.full(len(EMOTIONS), np.nan, dtype=np.float32))
    return Corpus("headlines", list(gold), EMOTIONS, np.array(list(gold.values())))


def term_ratings() -> Lexicon:
    parts = [rated(name) for name in ("words", "phrases", "emoji")]
    terms = [term for part in parts for term in part.texts]
    return Lexicon(terms, EMOTIONS, np.concatenate([part.gold for part in parts]), np.ones(len(terms)))


def listed_people() -> set[str]:
    return {
        word for name in ("names", "groups") for word in (FOLDER / f"{name}.txt").read_text("utf-8").split()
    }
