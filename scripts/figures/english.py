"""Recompute every accuracy table in the README and the docs."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from typer import Argument

from spacy_emolex.base.files import write_text
from spacy_emolex.builders.fitted import teacher
from spacy_emolex.builders.fitted.settings import Settings
from spacy_emolex.corpora.labelled import Corpus
from spacy_emolex.corpora.semeval import read_semeval
from spacy_emolex.evaluation.labelled import evaluate_corpus, predict
from spacy_emolex.evaluation.semeval import COUNTERPARTS
from spacy_emolex.metrics import best_threshold, f1, pearson
from spacy_emolex.scoring.scorer import get_scorer

from . import ROOT, baselines, english, papers, public, run
from .tables import Rows, markdown, publish


def _en(corpus: Corpus) -> np.ndarray:
    scorer = get_scorer("en")
    return predict(scorer, corpus.texts)[0][:, scorer.lexicon.columns_of(corpus.emotions)]


def six_emotions(root: Path) -> dict[str, Rows]:
    semeval, five = read_semeval(root / "semeval2007"), list(COUNTERPARTS)
    corpora, _, heads = english.sources(root, Settings.load(ROOT / "configs/en.cfg"))
    # Each test set, with the corpus that logistic regression learns from, and the teacher's head for it.
    tests = {
        "SemEval-2007": (replace(semeval, emotions=five, gold=semeval.aligned(five)), corpora[1], 0),
        "GoEmotions": (public.goemotions_six(root, "test"), corpora[1], 1),
        "BRIGHTER": (public.brighter(root, "test"), corpora[2], 2),
    }
    means: dict[str, dict[str, Any]] = {}
    each = []
    for name, (test, train, head) in tests.items():
        taught = heads[head](teacher.embed(test.texts, english.TEACHER, english.CACHE, progress=True))
        systems = {
            "**`en`**": _en(test),
            "NRC EmoLex": baselines.nrc(test),
            "DepecheMood": baselines.depechemood(root, test),
            "tf-idf logistic regression": baselines.logistic_regression(train, test.emotions, test.texts)[0],
            "Transformer (`en`'s teacher)": replace(corpora[head], texts=test.texts, gold=taught).aligned(
                test.emotions
            ),
        }
        for system, scores in systems.items():
            means.setdefault(system, {"Mean Pearson r": system})[name] = float(
                pearson(scores, test.gold).mean()
            )
        found = dict(zip(test.emotions, pearson(_en(test), test.gold).tolist(), strict=True))
        each.append({"Test set": name} | {emotion: found.get(emotion, "") for emotion in semeval.emotions})
    return {"six": list(means.values()), "six-each": each}


def fine_emotions(root: Path) -> dict[str, Rows]:
    """Neutral is predicted where no emotion reaches its threshold."""
    train, dev, test = (public.goemotions(root, split) for split in ("train", "dev", "test"))
    scorer = get_scorer("en_fine")
    on_dev, on_test = baselines.logistic_regression(train, scorer.lexicon.emotions, dev.texts, test.texts)
    thresholds = [best_threshold(on_dev[:, i], dev.present()[:, i]) for i in range(on_dev.shape[1])]
    systems = {
        "**`en_fine`**": predict(scorer, test.texts)[0] >= scorer.labelling.floors,
        "tf-idf logistic regression": on_test >= thresholds,
    }
    return {
        "fine": [
            {
                "System": name,
                "Macro-F1": float(f1(np.column_stack([found, ~found.any(axis=1)]), test.present()).mean()),
            }
            for name, found in systems.items()
        ]
    }


def breadth(root: Path) -> dict[str, Rows]:
    """On the model-written texts that `en` did not learn from."""
    held_out = english.written(Settings.load(ROOT / "configs/en.cfg"))[1]
    rows = []
    for name in ("posts", "dialogue", "stories", "narrative", "everyday"):
        corpus = held_out[name].take((held_out[name].gold.max(axis=1) > 0.4).nonzero()[0])
        own, nrc, gold = (
            np.eye(6, dtype=bool)[scores.argmax(axis=1)] & scores.any(axis=1, keepdims=True)
            for scores in (_en(corpus), baselines.nrc(corpus), corpus.gold)
        )
        rows.append(
            {
                "Texts": name,
                "Count": len(gold),
                "`en`": float(f1(own, gold).mean()),
                "NRC": float(f1(nrc, gold).mean()),
            }
        )
    plain = evaluate_corpus(get_scorer("en"), held_out["plain"])
    return {
        "breadth": rows,
        "plain": [{"Plain statements": plain["texts"], "Share labelled neutral": plain["accuracy"]}],
    }


def main(root: Path, parts: Annotated[list[str] | None, Argument()] = None) -> None:
    """PARTS names some of the functions, to run only those."""
    steps = [
        six_emotions,
        fine_emotions,
        breadth,
        papers.depechemood,
        papers.votes,
        papers.yang,
        papers.emoji_tasks,
    ]
    tables = {
        name: rows
        for step in steps
        if not parts or step.__name__ in parts
        for name, rows in step(root).items()
    }
    publish(tables)
    report = "\n".join(f"## {name}\n\n{markdown(rows)}" for name, rows in tables.items())
    (ROOT / "metrics").mkdir(exist_ok=True)
    write_text(ROOT / "metrics/figures.md", report)
    print(report)


if __name__ == "__main__":
    run(main)
