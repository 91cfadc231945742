"""Where adapting starts: the base under the user's labels, with room for the words that it lacks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...base.batches import batched_by_size
from ...corpora.labelled import Corpus
from ...lexicon.table import Lexicon
from ...scoring.matching import Matcher, by_entry
from ...scoring.scorer import BATCH_CHARS
from ...text.languages import people_words
from ...text.pieces import SYMBOL
from ...text.splitting import Splitter
from ..counting import number_forms

_NEW_TERM_USES = 3
_NEW_TERM_WEIGHT = 0.03
_FLAT_SCORE = 0.1  # of a label that the base lacks, and of a word that it lacks
_FLAT_THRESHOLD = 0.12


@dataclass(frozen=True)
class Start:
    """lexicon: the base's terms and then the new ones, with a column for each of the user's labels.

    known: the number of the base's terms. foreign: for each label, whether the base lacks it.
    movable: for each term, whether it may change by itself. Words for people may not.
    traits: what the base says of each entry, its emotions and then its axes. Entries are as ``by_entry``.
    """

    lexicon: Lexicon
    known: int
    foreign: np.ndarray
    movable: np.ndarray
    traits: np.ndarray

    @classmethod
    def of(cls, base: Lexicon, corpus: Corpus, pairs: dict[str, str]) -> "Start":
        """pairs: the user's label -> the base's emotion, for those that have one."""
        reading = base.card.reading()
        people = set(Splitter(reading.by_token()).keys(people_words(reading.lang or "en")))

        def movable(key: str) -> bool:
            return people.isdisjoint(word.partition("#")[0] for word in key.split(" "))

        wide = _with_words(base, list(filter(movable, _unknown_words(corpus.texts, base))))
        traits = [by_entry(wide.rows, wide.negated_rows)]
        if wide.axes is not None:
            traits.append(by_entry(wide.axes, wide.negated_axes))
        return cls(
            _with_labels(wide, corpus.emotions, pairs),
            len(base),
            np.array([label not in pairs for label in corpus.emotions]),
            np.array([movable(key) for key in (*base.keys, *wide.terms[len(base) :])]),
            np.hstack(traits),
        )


def _unknown_words(texts: Sequence[str], base: Lexicon) -> list[str]:
    """The words and emoji that match nothing several times, unless they were left out on purpose."""
    matcher, uses = Matcher(base, base.card.reading()), Counter[str]()
    for batch in batched_by_size(texts, BATCH_CHARS):
        found = matcher.match_texts(batch)
        unknown = (found.terms == 0) & (found.pieces.kinds <= SYMBOL) & (found.context.attention > 0)
        forms, numbers = number_forms(found.pieces, unknown)
        uses.update(dict(zip(forms, np.bincount(numbers).tolist(), strict=True)))
    words = sorted({word for word, n in uses.items() if word and n >= _NEW_TERM_USES} - {*base.card.excluded})
    keys = Splitter(base.card.reading()).keys(words)
    return [word for word, key in zip(words, keys, strict=True) if word == key and key not in base.positions]


def _with_words(base: Lexicon, words: list[str]) -> Lexicon:
    """New words are light and bland, and have no part in the axes."""
    usual = np.median(base.weights[base.weights > 0])
    first = {"rows": _FLAT_SCORE / 2, "weights": min(_NEW_TERM_WEIGHT, usual)}
    arrays = {
        name: np.concatenate([array, np.full((len(words), *array.shape[1:]), first.get(name, 0))])
        for name, array in base.arrays().items()
    }
    return Lexicon([*base.terms, *words], base.emotions, card=base.card, **arrays)


def _with_labels(base: Lexicon, labels: list[str], pairs: dict[str, str]) -> Lexicon:
    columns = [base.emotions.index(pairs[label]) if label in pairs else -1 for label in labels]
    arrays = {
        name: np.column_stack([array, np.full(len(base), _FLAT_SCORE)])[:, columns]
        if name.endswith("rows")
        else array
        for name, array in base.arrays().items()
        if name != "strengths"
    }
    card = base.card
    card = replace(
        card,
        method="mean",
        svm=None,
        dimensions=[],
        thresholds={label: card.thresholds.get(pairs.get(label, ""), _FLAT_THRESHOLD) for label in labels}
        if card.thresholds
        else {},
        resting={label: card.resting[own] for label, own in pairs.items() if own in card.resting},
        placement=card.placement | {a: card.placement[b] for a, b in pairs.items() if b in card.placement},
    )
    return Lexicon(base.terms, labels, card=card, **arrays)
