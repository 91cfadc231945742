"""The DepecheMood paper's evaluation on SemEval-2007 (its section 5)."""

from collections.abc import Sequence
from typing import Any

from ..corpora.labelled import parse_emotions
from ..corpora.semeval import read_semeval
from ..files import PathLike
from ..lexicon import Lexicon
from ..scorer import get_scorer
from .labelled import evaluate_corpus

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
    return evaluate_corpus(scorer, read_semeval(folder, split), parse_emotions(mapping) if mapping else usual)
