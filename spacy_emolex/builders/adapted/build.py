"""``adapt``: a base lexicon, moved towards a user's labelled table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from typing_extensions import Unpack

from ...base.errors import EmolexError
from ...base.files import PathLike
from ...base.progress import progress_bar
from ...corpora.credits import credit_files
from ...corpora.gold import Gold
from ...corpora.labelled import Corpus, parse_emotions
from ...corpora.provenance import credit_lexicon
from ...lexicon.loading import default_name
from ...lexicon.table import Lexicon
from ...scoring.scorer import Scorer
from ...tables.reading import TableOptions
from ...version import __version__
from ..agreement import Verdicts, commonest_label, paired, verdicts_of
from ..bootstrap import Resamples, summary
from ..fitted.examples import Uses
from .moves import fit
from .start import Start
from .steps import FOLDS, Trial, folds_of, furthest_supported, steps_for

_FEWEST_TEXTS = 10
_LISTED_TERMS = 15
_OVERALL = ("mean_f1", "mean_label_f1", "accuracy", "mean_r")


def _check(base: Lexicon, name: str, corpus: Corpus) -> None:
    if base.card.counts_unknown_words or base.rows.min() < 0 or base.rows.max() > 1 or not base.weights.any():
        raise EmolexError(
            f"{name}: only a weighted mean of scores from 0 to 1 can be adapted. "
            "To build on this lexicon, use `emolex build fitted --ratings`."
        )
    if corpus.kind == "ratings":
        raise EmolexError(
            f"{corpus.name}: adapting needs labels or emotions, and keeps the base's axes as they are. "
            f"To learn {' and '.join(corpus.axes)}, use `emolex build fitted`."
        )
    if (count := len(set(corpus.texts))) < _FEWEST_TEXTS:
        raise EmolexError(f"{corpus.name}: adapting needs {_FEWEST_TEXTS} different texts; found {count}")
    if not corpus.present().any():
        raise EmolexError(f"{corpus.name}: every text is neutral, so there is nothing to learn")
    if corpus.present().all():
        raise EmolexError(f"{corpus.name}: every text has the same label, so there is nothing to learn")


def _changed_terms(trial: Trial, adapted: Lexicon) -> list[dict[str, Any]]:
    """The terms whose pull on a text, their weight times their score, changed most. Common ones lead."""
    start, uses = trial.start, np.bincount(trial.uses.terms[~trial.uses.negated])
    places = {term: i for i, term in enumerate(adapted.terms)}
    old = np.array([i for i in uses.nonzero()[0] if start.lexicon.terms[i] in places], dtype=np.intp)
    new = np.array([places[start.lexicon.terms[i]] for i in old], dtype=np.intp)
    before = start.lexicon.rows[old] * ~start.foreign * (old < start.known)[:, None]
    weights = start.lexicon.weights[old] * (old < start.known)
    changes = abs(adapted.rows[new] * adapted.weights[new, None] - before * weights[:, None])
    sizes, columns = changes.max(axis=1) * np.sqrt(uses[old]), changes.argmax(axis=1)
    return [
        {
            "term": adapted.terms[new[i]],
            "uses": int(uses[old[i]]),
            "emotion": adapted.emotions[columns[i]],
            "score": round(float(before[i, columns[i]]), 3),
            "new score": round(float(adapted.rows[new[i], columns[i]]), 3),
            "weight": round(float(weights[i]), 3),
            "new weight": round(float(adapted.weights[new[i]]), 3),
        }
        for i in np.argsort(-sizes, kind="stable")[:_LISTED_TERMS]
        if sizes[i] > 1e-3
    ]


def adapt_to(
    base: Lexicon,
    corpus: Corpus,
    mapping: dict[str, str] | None = None,
    *,
    seed: int = 0,
    progress: bool = False,
) -> Lexicon:
    """``adapt``, for a corpus that is already read."""
    labels, present = corpus.emotions, corpus.present()
    pairs = paired(base.emotions, corpus) | paired(base.emotions, corpus, mapping or {})
    start = Start.of(base, corpus, pairs)
    trial = Trial(start, corpus, Uses.of(corpus.texts, start.lexicon))
    if not len(trial.uses.terms):
        raise EmolexError(
            f"{corpus.name}: no text holds a term of the base lexicon. Is it for their language?"
        )
    steps, folds = steps_for(start, corpus), folds_of(corpus, seed)
    resamples = Resamples(len(present), seed)
    with progress_bar("Adapting", "fits", show=progress, total=FOLDS * len(steps) + 1) as bar:
        figures = [resamples.figures(trial.held_out(step, folds, bar.update), corpus) for step in steps]
        best = furthest_supported(steps, figures)
        adapted = fit(start, trial.uses, present, steps[best].freedom, thresholded=steps[best].thresholded)
    scorer = Scorer(base)
    before = resamples.figures(verdicts_of(scorer, scorer.table(corpus.texts), pairs, labels), corpus)
    majority = resamples.figures(Verdicts.always(commonest_label(corpus), corpus), corpus)
    systems = {"majority": majority, "base": before} | {
        s.name: f for s, f in zip(steps, figures, strict=True)
    }
    report = {
        "texts": len(present),
        "step": steps[best].name,
        "new_terms": len(adapted) - len(base),
        "new_labels": [label for label in labels if label not in pairs],
        "dropped": [emotion for emotion in base.emotions if emotion not in pairs.values()],
        "support": dict(zip(labels, present.sum(axis=0).tolist(), strict=True)),
        "held_out": [
            {"system": name} | {key: round(float(found[key][0]), 4) for key in _OVERALL}
            for name, found in systems.items()
        ],
        "base": summary(before, labels),
        "adapted": summary(figures[best], labels),
        "gain": summary({name: figures[best][name] - values for name, values in before.items()}, labels),
        "changed": _changed_terms(trial, adapted),
    }
    return replace(adapted, card=replace(adapted.card, builder="adapted", version=__version__, report=report))


def adapt(
    table: Any,
    base: PathLike | Lexicon | None = None,
    *,
    text_column: str | None = None,
    emotions: str | Sequence[str] | None = None,
    label_column: str | None = None,
    mapping: str | Sequence[str] | None = None,
    targets: str = "auto",
    lang: str = "en",
    seed: int = 0,
    licence: str | None = None,
    progress: bool = False,
    **options: Unpack[TableOptions],
) -> Lexicon:
    """Move a lexicon towards a labelled table, only as far as cross-validation on it supports.

    The result has the table's labels as its emotions, and the base's axes, shifters and silent words.
    ``lexicon.card.report`` compares the two.

    base: a bundled name, a path or a ``Lexicon``; by default the bundled one for ``lang``.
    emotions, label_column, targets: where the gold is, as for ``evaluate_table``.
    mapping: "GOLD=BASE,...": the emotion that a label of another name starts from.
    licence: the table's, for the card.
    """
    if seed < 0:
        raise EmolexError(f"seed must be 0 or more; found {seed}")
    source = default_name(lang) if base is None else base
    loaded = Lexicon.load(source)
    credit = credit_lexicon(source, loaded)
    pairs = parse_emotions(mapping) if mapping else {}
    gold = Gold.open(table, text_column, emotions, label_column, targets, [*pairs, *loaded.emotions], options)
    corpus = gold.read()
    _check(loaded, credit["name"], corpus)
    if loaded.card.lang is None:
        loaded = loaded.with_card(lang=lang)
    return adapt_to(loaded, corpus, pairs, seed=seed, progress=progress).with_card(
        name="",
        description=f"Adapted from {credit['name']} on {len(corpus.texts):,} labelled texts.",
        settings={"base": credit["name"], "base_sha256": credit["sha256"], "seed": seed},
        corpora=[*loaded.card.corpora, *credit_files(table, licence)],
    )
