"""Learn a table from corpora that are already read."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from itertools import islice

import numpy as np

from ...base.errors import EmolexError
from ...corpora.labelled import Corpus
from ...lexicon.card import Card
from ...lexicon.table import AXES, Lexicon
from ...text.reading import Reading
from ...text.shifters import Shifter
from ...text.splitting import Splitter
from . import features, terms, training
from .examples import Examples
from .features import Vectors
from .layout import CEILING, Layout
from .settings import Settings

_INPUT_SCALE = 6  # unit vectors have entries too small for the network to learn from quickly
_PILOT_SHARE = 0.2  # of the steps
_STRONG = 0.3


def card_for(lang: str, segmenter: str = "char") -> Card:
    """A fitted lexicon reads text with its language's shifters, and keeps its own copy of them."""
    listed = Reading(lang).language.shifters
    return Card.from_dict(
        vars(Reading(lang, segmenter=segmenter, tidy=True)) | {"builder": "fitted", "shifters": listed}
    )


def _choose_table(
    texts: list[str],
    card: Card,
    settings: Settings,
    vectors: Vectors | None,
    rated: list[str],
    silent: set[str],
) -> list[str]:
    """The terms, commonest first."""
    occurrences, phrases = terms.corpus_terms(texts, card, settings)
    candidates = [form for form, count in occurrences.most_common() if count >= settings.min_count]
    candidates += [phrase for phrase in phrases if silent.isdisjoint(phrase.split(" "))] + rated
    if vectors is not None:
        candidates += islice((word for word in vectors.words if word not in silent), settings.vocabulary)
    table = terms.choose_terms(candidates, card, set(rated))
    if not table:
        raise EmolexError(f"no term occurs {settings.min_count} times in the texts; lower min_count")
    return table


def _audible(table: list[str], layout: Layout, silent: set[str], shifters: list[Shifter]) -> np.ndarray:
    """(terms, heads). Where "!" raises the words before it, a row of its own would only dilute them."""
    audible = np.repeat([[term not in silent] for term in table], layout.heads, axis=1)
    if "!" in table and any("!" in shifter.words and shifter.degree > 1 for shifter in shifters):
        audible[table.index("!")] = [name == "arousal" for name in ("emotions", *layout.axes)]
    return audible


def _near(rated: np.ndarray, ratings: Lexicon, layout: Layout, leeway: float) -> np.ndarray:
    """Bounds that keep "door" from becoming a word of fear because stories of fear have doors in them."""
    names = [*ratings.emotions, *AXES * (ratings.axes is not None)]
    own = dict(zip(names, abs(rated.T), strict=False))
    plain = np.column_stack([own.get(name, np.ones(len(rated))) for name in (*layout.emotions, *layout.axes)])
    # A negated term may take any emotion, as far as it has one at all.
    negated = plain.max(axis=1, keepdims=True).repeat(layout.columns, axis=1)
    return (np.stack([plain, negated], axis=1) + leeway * (1 + layout.is_axis)).astype(np.float32)


def _as_lexicon(
    table: list[str], outputs: np.ndarray, audible: np.ndarray, layout: Layout, card: Card
) -> Lexicon:
    arrays, size = {}, len(layout.emotions)
    for prefix, own in zip(("", "negated_"), outputs.reshape(len(table), 2, -1).swapaxes(0, 1), strict=True):
        values, weights = (
            own[:, : layout.columns] * audible[:, layout.head_of_column],
            own[:, layout.columns :] * audible,
        )
        arrays |= {f"{prefix}rows": values[:, :size], f"{prefix}weights": weights[:, 0]}
        if layout.axes:
            to_both = np.array([[name == axis for axis in AXES] for name in layout.axes])
            arrays |= {
                f"{prefix}axes": values[:, size:] @ to_both,
                f"{prefix}axis_weights": weights[:, 1:] @ to_both,
            }
    return Lexicon(table, layout.emotions, card=card, **arrays)


def _with_capped_negation(lexicon: Lexicon, cap: float) -> Lexicon:
    """Negated uses are too rare to learn from alone that "not happy" is not happy."""
    arrays, rows = lexicon.arrays(), lexicon.rows
    strong = rows >= np.maximum(0.5 * rows.max(axis=1, keepdims=True), _STRONG)
    arrays["negated_rows"] = np.where(
        strong, np.minimum(arrays["negated_rows"], cap * rows), arrays["negated_rows"]
    )
    if lexicon.axes is not None:
        valence, negated = lexicon.axes[:, 0], arrays["negated_axes"][:, 0]
        np.minimum(negated, -cap * valence, out=negated, where=valence >= _STRONG)
        np.maximum(negated, cap * valence, out=negated, where=valence <= -_STRONG)
    return Lexicon(lexicon.terms, lexicon.emotions, card=lexicon.card, **arrays)


def fit(
    corpora: Sequence[Corpus],
    emotions: list[str],
    card: Card,
    settings: Settings,
    *,
    vectors: Vectors | None = None,
    ratings: Lexicon | None = None,
    silent: Collection[str] = (),
    progress: bool = False,
) -> Lexicon:
    """Learn the table, without thresholds. It has each axis that any corpus rates.

    ratings: a lexicon whose terms all get a row, and whose scores the model may lean on.
    silent: words that must carry no emotion. They are known, with a weight of 0.
    """
    layout = Layout(
        emotions, [axis for axis in AXES if any(axis in corpus.axes for corpus in corpora)], settings.lightest
    )
    muted = set(Splitter(card.reading()).keys(list(silent)))
    texts = [text for corpus in corpora for text in corpus.texts]
    table = _choose_table(texts, card, settings, vectors, list(ratings.positions) if ratings else [], muted)
    inputs = np.zeros((len(table), 0), np.float32) if vectors is None else vectors.of(table)
    bounds = np.full((len(table), 2, layout.columns), CEILING, dtype=np.float32)
    if ratings:
        rated = features.rating_features(table, ratings, inputs)
        inputs, bounds = (
            np.hstack([inputs, rated]),
            np.minimum(bounds, _near(rated, ratings, layout, settings.leeway)),
        )
    audible = _audible(table, layout, muted, card.shifters)
    card = replace(card, settings=asdict(settings) | {"vectors": vectors and vectors.name})

    # Some shifters act only before a word of feeling. A short first fit finds those words.
    lexicon = Lexicon(table, emotions, np.zeros((len(table), len(emotions))), audible.any(axis=1), card=card)
    for own in (replace(settings, runs=1, steps=int(_PILOT_SHARE * settings.steps) + 1), settings):
        examples = Examples.of(corpora, layout, lexicon)
        parts = features.shared_parts(table, np.bincount(examples.uses.terms, minlength=len(table)) > 0)
        known = training.Terms(_INPUT_SCALE * inputs, parts, audible, bounds)
        outputs = training.train(examples, known, layout, own, progress=progress and own is settings)
        lexicon = _as_lexicon(table, outputs, audible, layout, card)
    return _with_capped_negation(lexicon, settings.negation_cap)
