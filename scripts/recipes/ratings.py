"""The model-labelled data in assets/model_labelled, as corpora and as a lexicon of ratings."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_emolex.corpora.labelled import Corpus
from spacy_emolex.corpora.semeval import EMOTIONS
from spacy_emolex.lexicon.card import Card
from spacy_emolex.lexicon.editing import AXES, implied_valence
from spacy_emolex.lexicon.table import Lexicon
from spacy_emolex.text.splitting import Splitter

from .. import ROOT, public

FOLDER = ROOT / "assets" / "model_labelled"
_TOP_EMOTION, _TOP_AXIS = 9, 4
# The files that rate terms, and how much each counts where several rate one.
_TERM_FILES = {"common_words": 2, "terms": 2, "idioms": 1, "words": 1, "phrases": 1, "emoji": 1}


def _columns(lang: str, name: str) -> dict[str, tuple[str, ...]]:
    rows = [
        line.split("\t") for line in (FOLDER / lang / f"{name}.tsv").read_text("utf-8").split("\n") if line
    ]
    return dict(zip(rows[0], zip(*rows[1:], strict=True), strict=True))


def rated(lang: str, name: str) -> Corpus:
    columns = _columns(lang, name)
    gold = np.array([columns[emotion] for emotion in EMOTIONS], dtype=np.float32).T / _TOP_EMOTION
    axes = {axis: np.array(columns[axis], dtype=np.float32) / _TOP_AXIS for axis in AXES if axis in columns}
    return Corpus(name, list(next(iter(columns.values()))), EMOTIONS, gold, axes=axes)


def together(name: str, corpora: Sequence[Corpus]) -> Corpus:
    axes = np.vstack([corpus.rated_axes(AXES) for corpus in corpora])
    texts, gold = (
        [text for c in corpora for text in c.texts],
        np.vstack([c.aligned(EMOTIONS) for c in corpora]),
    )
    return Corpus(name, texts, EMOTIONS, gold, axes=dict(zip(AXES, axes.T, strict=True)))


def with_valence(corpus: Corpus, share: float = 1.0) -> Corpus:
    """Where a text has no valence, give it the one that its emotions imply."""
    implied = share * implied_valence(corpus.gold, corpus.emotions, Card())
    given = corpus.rated_axes(["valence"])[:, 0]
    return replace(corpus, axes=corpus.axes | {"valence": np.where(np.isnan(given), implied, given)})


def written(lang: str) -> dict[str, Corpus]:
    """The model-written texts, by kind."""
    names = [path.stem for path in sorted((FOLDER / lang).glob("*.tsv")) if path.stem not in _TERM_FILES]
    return {name: rated(lang, name) for name in names if "text" in _columns(lang, name)}


def _by_key(name: str, texts: Iterable[str]) -> Corpus:
    """Ratings of other people's texts hold a hash of each, and not its words."""
    corpus = rated("en", f"real_{name}")
    plain = (" ".join(text.split()) for text in texts)
    found = {hashlib.sha1(text.encode()).hexdigest()[:12]: text for text in plain}
    corpus = corpus.take(np.array([i for i, key in enumerate(corpus.texts) if key in found]))
    return replace(corpus, name=name, texts=[found[key] for key in corpus.texts])


def real(root: Path) -> dict[str, Corpus]:
    """Real English texts with model labels, by kind."""
    sentences = [
        s for essay in public.essays(root, for_training=True) for s in re.split(r"(?<=[.!?])\s+", essay)
    ]
    sources = {
        "reddit": public.goemotions(root, "train").texts,
        "essays": sentences,
        "reviews": [row["description"] for row in public.cebab_rows(root, "train_exclusive")],
        "banking": public.banking(root),
        "chat": public.ubuntu(root)["train"],
        "news": [row["status_message"] for row in public.facebook_rows(root)],
    }
    return {name: _by_key(name, texts) for name, texts in sources.items()}


def headlines(root: Path) -> Corpus:
    corpus = rated("en", "headlines")
    texts = {row["status_id"]: " ".join(row["link_name"].split()) for row in public.facebook_rows(root)}
    by_id = replace(corpus, texts=[texts[key] for key in corpus.texts])
    return together("headlines", [by_id, _by_key("headlines", texts.values())])


def fine_labels(name: str) -> dict[str, str]:
    """The GoEmotions label of each phrase or emoji."""
    columns = _columns("en", name)
    return dict(zip(columns["text"], columns["fine"], strict=True))


def rated_terms(lang: str) -> Corpus:
    """Each term once, with the mean of its ratings. Every language has English's emoji."""
    files = {name: lang for name in _TERM_FILES if (FOLDER / lang / f"{name}.tsv").exists()} | {"emoji": "en"}
    parts = [rated(own, name) for name, own in files.items()]
    every = together("terms", parts)
    counts = np.repeat([_TERM_FILES[part.name] for part in parts], [len(part.texts) for part in parts])
    keys = Splitter(Card(lang=lang, tidy=True)).keys(every.texts)
    numbers = {key: i for i, key in enumerate(dict.fromkeys(keys))}
    values = np.hstack([every.gold, every.rated_axes(AXES)])
    sums, totals = np.zeros((2, len(numbers), values.shape[1]), dtype=np.float32)
    np.add.at(sums, [numbers[key] for key in keys], np.nan_to_num(values) * counts[:, None])
    np.add.at(totals, [numbers[key] for key in keys], ~np.isnan(values) * counts[:, None])
    gold, axes = np.split(sums / np.where(totals, totals, np.nan), [len(EMOTIONS)], axis=1)
    spelled = dict(zip(keys[::-1], every.texts[::-1], strict=True))
    terms = Corpus(
        "terms", [spelled[key] for key in numbers], EMOTIONS, gold, axes=dict(zip(AXES, axes.T, strict=True))
    )
    return with_valence(terms, 0.8)


def unfeeling(words: list[str]) -> Corpus:
    return Corpus("unfeeling", words, EMOTIONS, np.zeros((len(words), len(EMOTIONS)), dtype=np.float32))


def as_lexicon(terms: Corpus, lang: str) -> Lexicon:
    axes, card = np.nan_to_num(terms.rated_axes(AXES)), Card(lang=lang, tidy=True)
    ones = np.ones(len(terms.texts))
    return Lexicon(
        terms.texts, EMOTIONS, terms.gold, ones, card=card, axes=axes, axis_weights=np.ones_like(axes)
    )


def term_ratings(lang: str) -> Lexicon:
    return as_lexicon(rated_terms(lang), lang)
