"""The accuracy of the English lexicons, beside baselines that learn from the same data."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np

from spacy_emolex import score
from spacy_emolex.builders.agreement import predict
from spacy_emolex.corpora.labelled import Corpus
from spacy_emolex.corpora.semeval import EMOTIONS, read_semeval
from spacy_emolex.evaluation.semeval import COUNTERPARTS
from spacy_emolex.metrics import best_threshold, f1, pearson
from spacy_emolex.scoring.scorer import get_scorer

from .. import public
from ..recipes import english, ratings
from ..recipes.headlines import rated_and_taught
from ..recipes.people import people
from ..recipes.vocabulary import english_vectors
from . import baselines, suite
from .tables import Rows

_VADER_SETS = {
    "Tweets": "tweets",
    "Products": "amazonReviewSnippets",
    "Films": "movieReviewSnippets",
    "Editorials": "nytEditorialSnippets",
}
_VADER_NEUTRAL = 0.05


def scores_of(lexicon: str, corpus: Corpus) -> np.ndarray:
    scores = score(corpus.texts, lexicon)
    return np.column_stack([scores[emotion] for emotion in corpus.emotions])


def _axis(texts: list[str], name: str) -> np.ndarray:
    return np.nan_to_num(np.array(score(texts)[name], dtype=float))


@cache
def _rated_texts(root: Path) -> Corpus:
    """The model-labelled texts that `en` learns from, but for the headlines."""
    written = [corpus for name, corpus in ratings.written("en").items() if name != "news"]
    return ratings.with_valence(ratings.together("rated", [*written, *ratings.real(root).values()]))


def _top_emotion(scores: np.ndarray, corpus: Corpus) -> float:
    """Macro-F1, on the texts that have exactly one emotion."""
    single = corpus.gold.sum(axis=1) == 1
    chosen = np.eye(scores.shape[1], dtype=bool)[scores.argmax(axis=1)] & scores.any(axis=1, keepdims=True)
    return float(f1(chosen[single], corpus.gold[single] > 0).mean())


def six_emotions(root: Path) -> dict[str, Rows]:
    semeval, five = read_semeval(root / "semeval2007"), list(COUNTERPARTS)
    headlines = ratings.together("headlines", [*rated_and_taught(root), ratings.rated("en", "news")])
    # Each test set, with the part of `en`'s training data that is most like it.
    tests = {
        "SemEval-2007": (replace(semeval, emotions=five, gold=semeval.aligned(five)), headlines),
        "GoEmotions": (public.goemotions_six(root, "test"), public.goemotions_six(root, "train")),
        "BRIGHTER": (public.brighter(root, "test"), _rated_texts(root)),
    }
    means: dict[str, dict] = {}
    each = []
    for name, (test, train) in tests.items():
        systems = {
            "**`en`**": scores_of("en", test),
            "NRC EmoLex": baselines.nrc(test),
            "DepecheMood": baselines.depechemood(root, test),
            "tf-idf regression, same data": baselines.logistic_regression(train, test.emotions, test.texts)[0]
            if train.kind == "labels"
            else baselines.ridge(train.texts, train.aligned(test.emotions), test.texts),
            "Frozen transformer, same data": baselines.transformer(train, test),
        }
        for system, scores in systems.items():
            means.setdefault(system, {"Mean Pearson r": system})[name] = float(
                pearson(scores, test.gold).mean()
            )
        found = dict(zip(test.emotions, pearson(systems["**`en`**"], test.gold).tolist(), strict=True))
        each.append({"Test set": name} | {emotion: found.get(emotion, "") for emotion in EMOTIONS})
    return {"six": list(means.values()), "six-each": each}


def dialogue(root: Path) -> dict[str, Rows]:
    test, train, built = public.xed(root, "test", "en"), _rated_texts(root), english.from_assets_alone(None)
    systems = {
        "**`en`**": scores_of("en", test),
        "What `spacy project run build` makes": predict(get_scorer(built), test.texts)[0],
        "NRC EmoLex": baselines.nrc(test),
        "tf-idf regression, same data": baselines.ridge(train.texts, train.gold, test.texts),
    }
    rows = [
        {"System": name, "Macro-F1 of the top emotion": _top_emotion(scores, test)}
        for name, scores in systems.items()
    ]
    return {"dialogue": rows}


def axes(root: Path) -> dict[str, Rows]:
    train = ratings.together(
        "all", [_rated_texts(root), public.cebab(root, "train_inclusive"), public.vader_words(root)]
    )

    def regression(texts: list[str], axis: str) -> np.ndarray:
        rated = train.take((~np.isnan(train.axes[axis])).nonzero()[0])
        return baselines.ridge(rated.texts, rated.axes[axis], texts)

    sets = {name: public.vader_sentences(root, file) for name, file in _VADER_SETS.items()}
    systems = {
        "**`en`**": lambda texts: _axis(texts, "valence"),
        "VADER": baselines.vader,
        "tf-idf regression, same data": lambda texts: regression(texts, "valence"),
    }
    valence = []
    for name, system in systems.items():
        found = {key: float(pearson(system(test.texts), test.axes["valence"])) for key, test in sets.items()}
        valence.append({"Valence, Pearson r": name} | found | {"Mean": float(np.mean(list(found.values())))})
    emobank = public.emobank(root, "test")
    on_emobank = [
        {"EmoBank, Pearson r": name}
        | {a: float(pearson(system(emobank.texts, a), gold)) for a, gold in emobank.axes.items()}
        for name, system in {"**`en`**": _axis, "tf-idf regression, same data": regression}.items()
    ]
    return {"valence": valence, "emobank": on_emobank}


def neutrality(root: Path) -> dict[str, Rows]:
    reviews = public.cebab_rows(root, "test")
    manual = [
        paragraph
        for topic in topics.values()
        for paragraph in topic.split("\n\n")
        if len(paragraph.split()) >= 40
    ]
    sets = {
        "One-star reviews (CEBaB)": [row["description"] for row in reviews if row["review_majority"] == "1"],
        "Two-star reviews (CEBaB)": [row["description"] for row in reviews if row["review_majority"] == "2"],
        "Paragraphs on sad news (Empathic reactions)": public.essays(root, for_training=False),
        "Paragraphs of the Python language reference": manual[1::2],  # the others served to choose settings
    }
    shares = {
        name: np.mean([label in (None, "neutral") for label in score(texts)["emotion"]])
        for name, texts in sets.items()
    }
    return {
        "neutral": [
            {"Texts": name, "Count": len(sets[name]), "Neutral": f"{shares[name]:.0%}"} for name in sets
        ]
    }


def behaviour(root: Path) -> dict[str, Rows]:
    def by_vader(texts: list[str]) -> tuple[list[str], np.ndarray]:
        values = baselines.vader(texts)
        signs = [values >= _VADER_NEUTRAL, values <= -_VADER_NEUTRAL]
        return np.select(signs, [suite.POSITIVE, suite.NEGATIVE], suite.NEUTRAL).tolist(), values

    vectors, silent = english_vectors(english.VECTORS), people(root, english.VECTORS)
    untrained = english.en(root, vectors, silent, unseen=suite.FEELING_WORDS)
    found = {
        "`en` fails": suite.outcomes(suite.by_lexicon("en")),
        "On unseen words": suite.outcomes(suite.by_lexicon(untrained)),
        "VADER fails": suite.outcomes(by_vader),
    }
    for kinds in found.values():
        kinds["**All**"] = {case: right for cases in kinds.values() for case, right in cases.items()}
    return {
        "behaviour": [
            {"Kind": kind, "Cases": len(cases)}
            | {name: f"{1 - np.mean(list(own[kind].values())):.1%}" for name, own in found.items()}
            for kind, cases in found["`en` fails"].items()
        ]
    }


def fine_emotions(root: Path) -> dict[str, Rows]:
    """Neutral is predicted where no emotion reaches its threshold."""
    train, dev, test = (public.goemotions(root, split) for split in ("train", "dev", "test"))
    scorer = get_scorer("en_fine")
    on_dev, on_test = baselines.logistic_regression(train, scorer.lexicon.emotions, dev.texts, test.texts)
    thresholds = [best_threshold(on_dev[:, i], dev.present()[:, i]) for i in range(on_dev.shape[1])]
    systems = {
        "**`en_fine`**": predict(scorer, test.texts)[0] >= scorer.legend.floors,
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
