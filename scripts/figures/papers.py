"""The two papers' tables, recomputed, beside the published figures."""

from pathlib import Path
from typing import Any

import numpy as np
import spacy

from spacy_emolex import build_emoticons, build_fitted, evaluate_emoticons, evaluate_semeval, score
from spacy_emolex.builders.votes import from_documents
from spacy_emolex.corpora.semeval import read_semeval
from spacy_emolex.evaluation.semeval import COUNTERPARTS
from spacy_emolex.metrics import f1, min_max, pearson
from spacy_emolex.text.reading import Reading

from .. import ROOT, public
from . import baselines
from .tables import Rows

# Staiano and Guerini 2014, Tables 6 and 7: fear, anger, surprise, joy, sadness.
_PUBLISHED = {
    "freq": ("f", [0.56, 0.36, 0.25, 0.39, 0.48], [0.25, 0.00, 0.13, 0.22, 0.36]),
    "normfreq": ("nf", [0.54, 0.38, 0.21, 0.40, 0.47], [0.32, 0.00, 0.16, 0.30, 0.40]),
    "tfidf": ("tfidf", [0.53, 0.36, 0.24, 0.39, 0.46], [0.31, 0.00, 0.09, 0.32, 0.38]),
}
# Yang et al. 2007, Table 3, Lexicon B: the baseline, then the precision of Methods 1 to 3.
_YANG_3 = {
    "fine": (8.04, 15.65, 15.15, 15.83),
    "thayer": (38.38, 37.40, 42.55, 39.86),
    "polarity": (63.49, 69.24, 67.72, 70.15),
}
# Its Table 4: precision and F.
_YANG_4 = [(70.15, 66.62), (79.49, 21.69), (77.93, 32.42), (74.86, 40.23), (72.81, 45.53)]
_YANG_4 += [(70.05, 66.74), (70.37, 66.83), (70.16, 66.63), (70.01, 66.53)]


def depechemood(root: Path) -> dict[str, Rows]:
    """The published lexicons, through the component."""
    corpus, emotions = read_semeval(root / "semeval2007"), list(COUNTERPARTS)
    gold = corpus.aligned(emotions)
    tables: dict[str, Rows] = {"depechemood-r": [], "depechemood-f1": [], "depechemood-coverage": []}
    for file, (name, paper_r, paper_f1) in _PUBLISHED.items():
        path = root / f"depechemood/DepecheMood_{file}.txt"
        nlp = spacy.load("en_core_web_sm")
        nlp.add_pipe("emolex", config={"lexicon": str(path), "negation": False})
        docs, whole = (
            list(nlp.pipe(corpus.texts)),
            evaluate_semeval(root / "semeval2007", path, negation=False),
        )
        scores = np.array(
            [[doc._.emotions[whole["mapping"][emotion]] for emotion in emotions] for doc in docs]
        )
        # How far F1 moves when the scale is set without the one to five most extreme headlines.
        ranked = np.sort(scores, axis=0)
        variants = np.array(
            [
                f1(scores >= (ranked[low] + ranked[-1 - high]) / 2, gold >= 0.5)
                for low in range(6)
                for high in range(6)
            ]
        )
        found_r, found_f1 = pearson(scores, gold), f1(min_max(scores) >= 0.5, gold >= 0.5)
        key = {"Lexicon": name}
        tables["depechemood-r"].append(
            key | {e: f"{found_r[i]:.3f} ({paper_r[i]:.2f})" for i, e in enumerate(emotions)}
        )
        tables["depechemood-f1"] += [
            key | {e: f"{found_f1[i]:.2f} ({paper_f1[i]:.2f})" for i, e in enumerate(emotions)},
            {"Lexicon": f"{name}, range"}
            | {e: f"{variants[:, i].min():.2f}–{variants[:, i].max():.2f}" for i, e in enumerate(emotions)},
        ]
    words = float(np.mean([doc._.emotion_coverage for doc in docs]))
    tables["depechemood-coverage"] = [
        {"Paper": "0.64", "Of all tokens": whole["coverage"], "Of words": words}
    ]
    return tables


def votes(root: Path) -> dict[str, Rows]:
    """DepecheMood's method on Facebook reactions, with its future work."""
    posts = public.facebook_posts(root)
    variants: dict[str, dict[str, Any]] = {name: {"weighting": name} for name in ("f", "nf", "tfidf")}
    variants |= {f"nf, SVD rank {rank}": {"svd": rank} for rank in (100, 300, 1000)}
    lexicons: dict[str, Any] = {"`en_news`": "en_news"} | {
        name: from_documents(posts.items(), list(public.REACTIONS), Reading(), min_count=5, **settings)
        for name, settings in variants.items()
    }
    rows = []
    for name, lexicon in lexicons.items():
        trial, test = (
            evaluate_semeval(root / "semeval2007", lexicon, split=split) for split in ("trial", "test")
        )
        rows.append(
            {"Lexicon": name} | test["r"] | {"Mean": test["mean_r"], "Mean on trial": trial["mean_r"]}
        )
    return {"votes": rows}


def _percent(share: float) -> str:
    return f"{100 * share:.1f}"


def yang(root: Path) -> dict[str, Rows]:
    tables: dict[str, Rows] = {"yang-2": []}
    for name, posts, settings in [
        ("weibo", public.weibo(root), {"lang": "zh", "sets": "weibo"}),
        ("ubuntu", public.ubuntu(root), {"sets": "yahoo"}),
    ]:
        result = evaluate_emoticons({"text": posts["train"]}, {"text": posts["test"]}, **settings)  # type: ignore[arg-type]
        tables["yang-2"] += [
            {"Corpus": f"{name.title()}, {row['set']}", "Posts": row["posts"], "Tagged": row["tagged_posts"]}
            | {"%": _percent(row["tagged_percent"] / 100), "Tagged length": f"{row['tagged_length']:.0f}"}
            | {"Untagged length": f"{row['untagged_length']:.0f}", "Sentences": row["sentences"]}
            for row in result["table_2"]
        ]

        def measures(row: dict[str, Any], precision: float) -> dict[str, Any]:
            return {
                "Method": row["method"],
                "Upper recall": _percent(row["upper_recall"]),
                "Hits": row["hits"],
                "Precision": f"{_percent(row['precision'])} ({precision:.1f})",
                "Recall": _percent(row["recall"]),
                "F": _percent(row["f"]),
            }

        tables[f"{name}-3"] = [
            {
                "Classes": row["classes"],
                "Baseline": f"{_percent(row['baseline'])} ({paper[0]:.1f})",
            }
            | measures(row, paper[int(row["method"][1])])
            for row in result["table_3"]
            if row["top"] == 50_000 and (name == "weibo" or row["method"] == "M3")
            for paper in [_YANG_3[row["classes"]]]
        ]
        if name == "weibo":
            tables["weibo-4"] = [
                measures(row, precision) | {"F": f"{_percent(row['f'])} ({f:.1f})"}
                for row, (precision, f) in zip(result["table_4"], _YANG_4, strict=True)
                if row["method"] in ("M3", "SVM 25", "SVM 100", "SVM 50 + M3")
            ]
    return tables


def emoji_tasks(root: Path) -> dict[str, Rows]:
    """Both builders on whole messages whose emoticon was taken out."""
    weibo = public.weibo_messages(root)
    tasks: dict[str, tuple[Any, ...]] = {
        "Weibo accuracy": (weibo["train"], weibo["test"], {"lang": "zh"}),
        "TweetEval macro-F1": (public.tweeteval(root, "train"), public.tweeteval(root, "test"), {}),
    }
    rows: dict[str, dict[str, Any]] = {}
    for task, (train, test, language) in tasks.items():
        counted = build_emoticons(train, label_column="label", top=25_000, **language)
        fitted = build_fitted(
            train, label_column="label", config=ROOT / "configs/weibo.cfg", keep_people=True, **language
        )
        answers = {"Majority class": [counted.emotions[0]] * len(test["text"])}
        for number, method in enumerate(("vote", "strongest", "top_vote"), 1):
            answers[f"Method {number}"] = score(test["text"], counted, method=method, negation=False)[
                "emotion"
            ]
        answers["Fitted lexicon"] = score(test["text"], fitted)["emotion"]
        answers["tf-idf logistic regression"] = baselines.classifier(
            train, test["text"], characters=bool(language)
        )
        classes = np.array(counted.emotions, dtype=object)
        gold = np.array([label.lower() for label in test["label"]], dtype=object)[:, None] == classes
        for system, labels in answers.items():
            chosen = np.array(labels, dtype=object)[:, None] == classes
            value = (chosen & gold).any(axis=1).mean() if "accuracy" in task else f1(chosen, gold).mean()
            rows.setdefault(system, {"System": system})[task] = _percent(value)
    return {"emoji": list(rows.values())}
