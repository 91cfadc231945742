"""The DepecheMood paper's evaluation on SemEval-2007 (its section 5)."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..base.arrays import reduce_segments
from ..base.files import PathLike
from ..builders.agreement import evaluate_corpus
from ..corpora.labelled import parse_emotions
from ..corpora.semeval import read_semeval
from ..lexicon.table import Lexicon
from ..scoring.scorer import get_scorer

#: The paper's five emotions, in the order of its tables, and what stands for each: its own name, the
#: paper's Table 4 for Rappler's moods, or a Facebook reaction. Disgust has no counterpart there.
COUNTERPARTS = {
    "fear": ("fear", "afraid", "sad"),
    "anger": ("anger", "angry"),
    "surprise": ("surprise", "inspired", "wow"),
    "joy": ("joy", "happy", "love"),
    "sadness": ("sadness", "sad"),
}


def evaluate_semeval(
    folder: PathLike,
    lexicon: PathLike | Lexicon | None = None,
    *,
    split: str = "test",
    mapping: str | Sequence[str] | None = None,
    **settings: Any,
) -> dict[str, Any]:
    """Pearson r, F1 at 0.5 after min-max scaling, and coverage. ``negation=False`` is the paper's setting."""
    scorer = get_scorer(lexicon, **settings)
    usual = {
        gold: found[0]
        for gold, names in COUNTERPARTS.items()
        if (found := [name for name in names if name in scorer.lexicon.emotions])
    }
    corpus = read_semeval(folder, split)
    result = evaluate_corpus(scorer, corpus, parse_emotions(mapping) if mapping else usual)
    # The paper's Table 5 is met when punctuation counts among a headline's tokens.
    scored = scorer.score_texts(corpus.texts)
    tokens = np.maximum(np.diff(scored.offsets) - 1, 1)
    known = reduce_segments(np.add, scored.matches.known, scored.offsets) / tokens
    return result | {"coverage": round(float(known.mean()), 4), "word_coverage": result["coverage"]}
