"""The accuracy of the other bundled languages, and of `build translated` alone."""

from pathlib import Path
from typing import Any

import numpy as np

from spacy_emolex import Lexicon, build_translated, score
from spacy_emolex.corpora.labelled import Corpus
from spacy_emolex.lexicon.loading import bundled_names
from spacy_emolex.metrics import f1, pearson

from .. import CACHE, public
from ..recipes import languages as recipe
from ..recipes import ratings
from . import baselines
from .tables import Rows

#: Macro-F1 of RemBERT trained in each language (Muhammad et al. 2025).
_PUBLISHED = {"es": 0.774, "de": 0.642, "pt": 0.426, "ru": 0.838, "uk": 0.535, "hi": 0.855, "zh": 0.531}
_FOLDS = 5


def _cross_validated(test: Corpus) -> np.ndarray:
    """A baseline that learns from the test set's own labels, scored on the part that it has not seen."""
    folds, scores = np.arange(len(test.texts)) % _FOLDS, np.zeros_like(test.gold)
    for fold in range(_FOLDS):
        train, held = (test.take(part.nonzero()[0]) for part in (folds != fold, folds == fold))
        scores[folds == fold] = baselines.ridge(train.texts, train.gold, held.texts, characters=True)
    return scores


def _row(root: Path, lang: str, lexicon: Lexicon) -> dict[str, Any]:
    test = public.brighter(root, "test", lang) if lang in public.BRIGHTER else public.xed(root, "test", lang)
    found = score(test.texts, lexicon)
    scores = np.column_stack([found[emotion] for emotion in test.emotions])
    thresholds = [lexicon.card.thresholds[emotion] for emotion in test.emotions]

    def mean_r(values: np.ndarray) -> float:
        return float(pearson(values, test.gold).mean())

    same_data: float | str = ""
    if lang in bundled_names():
        train = ratings.together("rated", [ratings.rated(lang, "texts"), ratings.rated_terms(lang)])
        same_data = mean_r(
            baselines.ridge(train.texts, train.aligned(test.emotions), test.texts, characters=True)
        )
    return {
        "Language": f"`{lang}`" if lang in bundled_names() else f"`{lang}`, by `build translated` alone",
        "Test set": test.name,
        "Words known": f"{np.mean(found['coverage']):.0%}",
        "**Mean r**": mean_r(scores),
        "Ridge, our data": same_data,
        "Ridge, the set's own data": mean_r(_cross_validated(test)),
        "Macro-F1": float(f1(scores >= thresholds, test.present()).mean()),
        "RemBERT, published": _PUBLISHED.get(lang, ""),
    }


def languages(root: Path) -> dict[str, Rows]:
    rows = [_row(root, lang, Lexicon.load(lang)) for lang in _PUBLISHED]
    means = {
        key: float(np.mean([row[key] for row in rows])) if isinstance(value, float) else ""
        for key, value in rows[0].items()
    }
    rows.append(means | {"Language": "**Mean of these**"})
    rows += [
        _row(root, lang, Lexicon.load(lang)) for lang in recipe.bundled_languages() if lang not in _PUBLISHED
    ]
    rows.append(_row(root, "id", build_translated("en", "id", cache=CACHE, progress=True)))
    return {"languages": rows}
