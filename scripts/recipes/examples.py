"""Training texts made by rule from rated terms and texts, for what corpora show too seldom."""

from dataclasses import replace

import numpy as np

from spacy_emolex.corpora.labelled import Corpus
from spacy_emolex.corpora.semeval import EMOTIONS

ENGLISH_FRAMES = [
    "{}",
    "I am {}.",
    "It was {}.",
    "That is {}",
    "We are {}",
    "I feel {}",
    "This {}",
    "The service was {}.",
]
ENGLISH_NEGATIONS = [
    *("I am not {}.", "It was not {}.", "Nobody {} it.", "I don't {} this", "She isn't {}", "never {}"),
    *("There is no {}.", "We didn't {} it", "nothing {} about it", "They weren't {} at all", "No one {} it."),
    *(
        "That was not a {} day.",
        "I don't think that it was {}.",
        "I can't say the place is {}",
        "This isn't the {}",
    ),
]
_PRAISE = 0.3
# What denied praise feels like: the least of each emotion, and how much more for the highest praise.
_LET_DOWN = {"anger": (0.1, 0.15), "disgust": (0.02, 0.08), "sadness": (0.3, 0.2)}


def _repeated(corpus: Corpus, repeats: int) -> Corpus:
    return corpus.take(np.tile(np.arange(len(corpus.texts), dtype=np.intp), repeats))


def _any_of(options: list[str], count: int, rng: np.random.Generator) -> list[str]:
    return [options[i] for i in rng.integers(len(options), size=count)]


def framed(terms: Corpus, frames: list[str], repeats: int, rng: np.random.Generator) -> Corpus:
    """Each term in a short frame, with its own rating."""
    terms = _repeated(terms, repeats)
    return replace(terms, texts=list(map(str.format, _any_of(frames, len(terms.texts), rng), terms.texts)))


def inside(terms: Corpus, plain: list[str], repeats: int, rng: np.random.Generator) -> Corpus:
    """Each term after a plain statement, with its own rating. That teaches its weight too."""
    terms = _repeated(terms, repeats)
    beside = _any_of(plain, len(terms.texts), rng)
    return replace(
        terms, texts=[f"{text.rstrip('.?')}, {term}" for text, term in zip(beside, terms.texts, strict=True)]
    )


def denied(terms: Corpus) -> Corpus:
    """Terms' ratings after a negator. Denied praise is a complaint; the rest is nearly nothing."""
    valence = terms.axes["valence"]
    gold = 0.08 * terms.gold
    for emotion, (least, more) in _LET_DOWN.items():
        gold[:, EMOTIONS.index(emotion)] += (valence >= _PRAISE) * (least + more * valence)
    axes = {"valence": np.where(valence >= _PRAISE, -0.2 - 0.4 * valence, -0.25 * valence)}
    return replace(terms, gold=gold, axes=axes | {"arousal": np.zeros_like(valence)})


def mixed(corpus: Corpus, count: int, rng: np.random.Generator) -> Corpus:
    """Pairs of emotional texts, rated as the mean of the two. Without them, one word could drown another."""
    first, second = (corpus.take(rng.integers(len(corpus.texts), size=count)) for _ in range(2))
    return replace(
        first,
        texts=[f"{a}\n\n{b}" for a, b in zip(first.texts, second.texts, strict=True)],
        gold=(first.gold + second.gold) / 2,
        axes={axis: (values + second.axes[axis]) / 2 for axis, values in first.axes.items()},
    )
