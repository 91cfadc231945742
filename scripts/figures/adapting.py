"""The curve of docs/adapt.md: what `adapt` gains from 50 to 2,000 rows, on sets that `en` has not seen."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_emolex import Lexicon
from spacy_emolex.builders.adapted.build import adapt_to
from spacy_emolex.builders.agreement import paired, verdicts_of
from spacy_emolex.corpora.labelled import Corpus, from_labels
from spacy_emolex.metrics import f1
from spacy_emolex.scoring.scorer import Scorer

from .. import public
from .tables import Rows

_DRAWS = {50: 5, 200: 10, 500: 3, 2000: 2}


def _halves(corpus: Corpus) -> tuple[Corpus, Corpus]:
    order = np.random.default_rng(0).permutation(len(corpus.texts))
    return corpus.take(order[::2]), corpus.take(order[1::2])


def _sets(root: Path) -> dict[str, tuple[Corpus, Corpus]]:
    """The rows to draw from, and those to measure on."""

    def brighter(split: str) -> Corpus:
        rated = public.brighter(root, split)
        return replace(rated, gold=(rated.gold > 0).astype(np.float32), kind="labels")

    def emoji(split: str) -> Corpus:
        texts, labels = (column[:10_000] for column in public.tweeteval(root, split).values())
        return from_labels("TweetEval", texts, [[label] for label in labels], sorted(set(labels)))

    xed = public.xed(root, "test", "en")
    return {
        "BRIGHTER": (brighter("train"), brighter("test")),
        "XED": _halves(xed),
        "XED, one label": _halves(xed.take((xed.gold.sum(axis=1) == 1).nonzero()[0])),
        "TweetEval emoji": (emoji("train"), emoji("test")),
    }


def _macro_f1(lexicon: Lexicon, corpus: Corpus) -> np.ndarray:
    """As `evaluate table` gives it, and of the label alone. An emotion that the lexicon lacks counts as 0."""
    scorer = Scorer(lexicon)
    found = verdicts_of(scorer, scorer.table(corpus.texts), paired(lexicon.emotions, corpus), corpus.emotions)
    return np.array([f1(each, corpus.present()).mean() for each in (found.decided, found.chosen)])


def adapting(root: Path, base: str = "en") -> dict[str, Rows]:
    lexicon, rows = Lexicon.load(base), []
    for name, (pool, test) in _sets(root).items():
        before = _macro_f1(lexicon, test)
        for size, draws in _DRAWS.items():
            samples = (
                np.random.default_rng(seed).permutation(len(pool.texts))[:size] for seed in range(draws)
            )
            gains = np.array([_macro_f1(adapt_to(lexicon, pool.take(s)), test) - before for s in samples])
            mean, worst = gains.mean(axis=0), gains.min(axis=0)
            rows.append(
                {"Set": name, "Rows": size, "Draws": draws}
                | {"Base": before[0], "Gain": f"{mean[0]:+.3f}", "Worst": f"{worst[0]:+.3f}"}
                | {
                    "Label: base": before[1],
                    "Label: gain": f"{mean[1]:+.3f}",
                    "Label: worst": f"{worst[1]:+.3f}",
                }
            )
    return {"adapting": rows}
