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
from ..stems import as_written
from . import features, terms, training
from .examples import Examples
from .features import Vectors
from .layout import CEILING, Layout, Limits
from .settings import Settings

_INPUT_SCALE = 6  # unit vectors have entries too small for the network to learn from quickly
_PILOT_SHARE = 0.2  # of the steps
_STRONG, _VALENCE_SHARE = 0.3, 0.7
# The top of a term's row rises this steeply with its rating, once that is more than faint.
_LEEWAY, _FAINT = 4, 0.1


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


def _limits(rated: features.Rated | None, count: int, layout: Layout, settings: Settings) -> Limits:
    """A term that is rated strong must be heavy, or another could drown it. One that is rated plain must be
    faint: stories of fear have doors in them, but "She opened the door" is plain."""
    tops, floors = np.full(
        (2, count, 2, layout.heads), [[[[CEILING]]], [[[settings.lightest]]]], dtype=np.float32
    )
    if rated is not None:
        strengths = np.maximum(rated.rows.max(axis=1), _VALENCE_SHARE * abs(rated.axes[:, 0]))[:, None]
        felt = [name != "arousal" for name in ("emotions", *layout.axes)]
        tops[:, :, felt] = (settings.plain_score + _LEEWAY * (strengths - _FAINT).clip(0)).clip(max=CEILING)[
            :, None
        ]
        floors[:, 0, felt] = np.maximum(
            settings.lightest, settings.rated_weight * strengths * (strengths >= _STRONG)
        )
    return Limits(tops, floors)


def _as_lexicon(
    table: list[str], outputs: np.ndarray, audible: np.ndarray, layout: Layout, card: Card
) -> Lexicon:
    arrays: dict[str, np.ndarray] = {}
    size = len(layout.emotions)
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
    layout = Layout(emotions, [axis for axis in AXES if any(axis in corpus.axes for corpus in corpora)])
    muted = set(Splitter(card.reading()).keys(list(silent)))
    texts = [text for corpus in corpora for text in corpus.texts]
    table = _choose_table(texts, card, settings, vectors, list(ratings.positions) if ratings else [], muted)
    inputs = np.zeros((len(table), 0), np.float32) if vectors is None else vectors.of(table)
    rated = features.rated_terms(table, ratings, inputs) if ratings else None
    if rated is not None:
        inputs = np.hstack([inputs, rated.features])
    inputs = _INPUT_SCALE * inputs
    limits = _limits(rated, len(table), layout, settings)
    audible = _audible(table, layout, muted, card.shifters)
    card = replace(card, settings=asdict(settings) | {"vectors": vectors and vectors.name})

    # Some shifters act only before a word of feeling. A short first fit finds those words.
    lexicon = Lexicon(table, emotions, np.zeros((len(table), len(emotions))), audible.max(axis=1), card=card)
    for own in (replace(settings, runs=1, steps=int(_PILOT_SHARE * settings.steps) + 1), settings):
        examples = Examples.of(corpora, layout, lexicon)
        parts = features.shared_parts(table, np.bincount(examples.uses.terms, minlength=len(table)) > 0)
        known = training.Terms(inputs, parts, audible, limits)
        outputs = training.train(examples, known, layout, own, progress=progress and own is settings)
        lexicon = _as_lexicon(table, outputs, audible, layout, card)
    return replace(_with_capped_negation(lexicon, settings.negation_cap), terms=as_written(table, card))
