"""The evaluation of Yang et al. (2007): its Table 3 for Methods 1 to 3, and its Table 4 for the SVM."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from typing_extensions import Unpack

from ..base.arrays import reduce_segments
from ..base.errors import EmolexError, check_positive, require
from ..base.files import PathLike
from ..builders.counting import batches_of, reading_for
from ..builders.emoticons import count_posts, from_counts
from ..builders.svm import train_svms
from ..corpora.posts import SETS, Miner, corpus_statistics, read_emoticon_table, read_posts
from ..lexicon.placement import polarity_of, read_placement
from ..lexicon.table import Lexicon
from ..scoring.labels import senses, svm_decisions, top_senses
from ..scoring.scorer import Scorer
from ..tables.reading import TableOptions, open_tables

METHODS = {"M1": "vote", "M2": "strongest", "M3": "top_vote"}


def _classes(lexicon: Lexicon) -> dict[str, dict[str, str | None]]:
    """Each label's class, at the three grains."""
    quadrants = {label: lexicon.card.placement.get(label, [None, None])[1] for label in lexicon.emotions}
    return {
        "fine": {label: label for label in lexicon.emotions},
        "thayer": quadrants,
        "polarity": {label: polarity_of(quadrant) for label, quadrant in quadrants.items()},
    }


def _answer(
    lexicon: Lexicon, method: str, sentences: list[str]
) -> tuple[list[str | None], np.ndarray, np.ndarray]:
    """Each sentence's label, the labels that the method could have given it, and whether the SVM decided."""
    scorer = Scorer(lexicon, method=method, negation=False)
    labels, candidates, decided = [], [], []
    for scored in scorer.batches(sentences):
        labels += scored.labels.tolist()
        co = senses(scored.legend, scored.matches)
        co = co if method in ("vote", "strongest") else top_senses(co)
        candidates.append(reduce_segments(np.maximum, co, scored.offsets) > 0)
        if method == "svm":
            decided += (~np.isnan(svm_decisions(scored.legend, scored.matches, scored.offsets))).tolist()
    return labels, np.concatenate(candidates), np.array(decided)


def _measure(answers: Sequence[str | None], gold: np.ndarray, solvable: np.ndarray) -> dict[str, float]:
    """Precision is over the answered sentences, recall over all. Sentences with no class are left out."""
    given = np.array(answers, dtype=object)
    counted = gold.astype(bool)
    hits = int((given == gold)[counted].sum())
    precision, recall = hits / max(int(given[counted].astype(bool).sum()), 1), hits / int(counted.sum())
    return {
        "upper_recall": round(float(solvable[counted].mean()), 4),
        "hits": hits,
        "precision": round(precision, 4),
        "recall": round(recall, 4),
        "f": round(2 * precision * recall / (precision + recall or 1), 4),
    }


def _solvable(candidates: np.ndarray, classes: dict[str, str | None], gold: np.ndarray) -> np.ndarray:
    return (candidates & (gold[:, None] == np.array(list(classes.values()), dtype=object))).any(axis=1)


def _table_3(lexicon: Lexicon, sentences: list[str], tags: list[str], totals: dict[str, int]) -> list[dict]:
    answers = {name: _answer(lexicon, method, sentences) for name, method in METHODS.items()}
    rows = []
    for grain, classes in _classes(lexicon).items():
        gold = np.array([classes[tag] for tag in tags], dtype=object)
        if not gold.astype(bool).any():
            continue
        named = list(dict.fromkeys(filter(None, classes.values())))
        majority = max(
            named, key=lambda name: sum(totals[label] for label in classes if classes[label] == name)
        )
        baseline = round(float((gold == majority).sum() / gold.astype(bool).sum()), 4)
        for name, (labels, candidates, _) in answers.items():
            found = _measure(
                [classes.get(label or "") for label in labels], gold, _solvable(candidates, classes, gold)
            )
            rows.append(
                {"top": lexicon.card.settings["top"], "classes": grain, "baseline": baseline, "method": name}
                | found
            )
    return rows


def _table_4(lexicon: Lexicon, svms: dict[int, dict], sentences: list[str], tags: list[str]) -> list[dict]:
    classes = _classes(lexicon)["polarity"]
    gold = np.array([classes[tag] for tag in tags], dtype=object)
    alone, combined = [], []
    for size, svm in svms.items():
        labels, candidates, decided = _answer(lexicon.with_card(svm=svm), "svm", sentences)
        answers = [label if label in ("positive", "negative") else None for label in labels]
        own = [answer if by_svm else None for answer, by_svm in zip(answers, decided, strict=True)]
        alone.append({"method": f"SVM {size}"} | _measure(own, gold, decided))
        solvable = decided | _solvable(candidates, classes, gold)
        combined.append({"method": f"SVM {size} + M3"} | _measure(answers, gold, solvable))
    return alone + combined


def evaluate_emoticons(
    train: Any,
    test: Any,
    *,
    text_column: str | None = None,
    label_column: str | None = None,
    tops: Sequence[int] = (25_000, 50_000),
    svm: Sequence[int] = (25, 50, 75, 100),
    min_count: int = 1,
    max_labels: int = 40,
    sets: str | Sequence[str] = SETS,
    emoticons: PathLike | None = None,
    placement: PathLike | None = None,
    lang: str = "en",
    segmenter: str | None = None,
    progress: bool = False,
    **options: Unpack[TableOptions],
) -> dict[str, Any]:
    """Build a lexicon of each size from the training posts, and label the test posts' tagged sentences.

    The SVMs use the last lexicon; ``svm=()`` leaves Table 4 out. The rest is as for ``build_emoticons``.
    """
    check_positive(top=min(tops, default=0), svm=min(svm, default=None))
    if svm:
        require("sklearn", "svm", "Table 4 (leave it out with --svm '')")
    train, test = (open_tables(part, wanted=[text_column, label_column], **options) for part in (train, test))
    miner, reading = Miner(lang, sets, read_emoticon_table(emoticons)), reading_for(lang, segmenter=segmenter)
    posts = partial(read_posts, text_column=text_column, label_column=label_column)
    counts = count_posts(posts(train), miner, reading, name=train[0].name, progress=progress)
    own = read_placement(placement)
    lexicons = [
        from_counts(counts, reading, top=top, min_count=min_count, max_labels=max_labels, placement=own)
        for top in tops
    ]
    lexicon = lexicons[-1]
    mined, mined_tags, tallies = miner.mine(posts(test))
    kept = [i for i, tag in enumerate(mined_tags) if tag in lexicon.emotions]
    if not kept:
        raise EmolexError(f"{test[0].name}: found no emoticons, or none that the training posts have")
    sentences, tags = [mined[i] for i in kept], [mined_tags[i] for i in kept]
    table_3 = [row for each in lexicons for row in _table_3(each, sentences, tags, counts.label_totals)]
    table_4 = []
    if svm and {"positive", "negative"} <= set(_classes(lexicon)["polarity"].values()):
        models = train_svms(lexicon, miner, batches_of(posts(train), progress=progress), svm)
        method_3 = {
            key: value for key, value in table_3[-1].items() if key not in ("top", "classes", "baseline")
        }
        table_4 = [method_3, *_table_4(lexicon, dict(zip(svm, models, strict=True)), sentences, tags)]
    statistics = [
        {"set": "training"}
        | corpus_statistics(counts.tallies)
        | {"sentences": lexicon.card.report["sentences"]},
        {"set": "test"} | corpus_statistics(tallies) | {"sentences": len(sentences)},
    ]
    return {"table_2": statistics, "table_3": table_3, "table_4": table_4}
