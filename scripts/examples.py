"""Training texts made by rule from rated terms, for what the corpora show too seldom."""

import numpy as np

from spacy_emolex.corpora.labelled import Corpus

_FRAMES = ["{}", "so {}", "I am {}.", "It was {}.", "That is {}", "We are {}!", "I feel {}", "This {}"]
_NEGATIONS = [
    *("I am not {}.", "It was not {}.", "Nobody {} it.", "I don't {} this", "She isn't very {}", "never {}"),
    *(
        "There is no {}.",
        "We didn't {} it!",
        "nothing {} about it",
        "They weren't really {} at all",
        "No one {} it.",
    ),
]


def in_context(terms: Corpus, plain: list[str], repeats: int, rng: np.random.Generator) -> Corpus:
    """Each term alone, in a short frame, or beside a plain statement: that teaches its weight too."""
    texts = []
    for term in terms.texts * repeats:
        if rng.random() < 0.5:
            texts.append(_FRAMES[rng.integers(len(_FRAMES))].format(term))
        else:
            texts.append(f"{plain[rng.integers(len(plain))]} {term}")
    return Corpus(f"{terms.name} in context", texts, terms.emotions, np.tile(terms.gold, (repeats, 1)))


def negated(terms: Corpus, opposite: np.ndarray, repeats: int, rng: np.random.Generator) -> Corpus:
    """Each term after a negator. opposite: (E, E), what is left of each emotion when it is denied."""
    texts = [_NEGATIONS[rng.integers(len(_NEGATIONS))].format(term) for term in terms.texts * repeats]
    return Corpus(
        f"{terms.name} negated", texts, terms.emotions, np.tile(terms.gold @ opposite, (repeats, 1))
    )


def plain_with(words: list[str], plain: list[str], emotions: list[str], rng: np.random.Generator) -> Corpus:
    """Plain statements with one word swapped for another that has no emotion, so that none gains one."""
    texts = []
    for word in words:
        parts = plain[rng.integers(len(plain))].split()
        parts[rng.integers(len(parts))] = word
        texts.append(" ".join(parts))
    return Corpus("plain with", texts, emotions, np.zeros((len(texts), len(emotions)), dtype=np.float32))
