"""The systems that the bundled lexicons are measured beside. Each gives (texts, emotions) scores."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from nrclex import NRCLex
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from spacy_emolex import score
from spacy_emolex.builders.embeddings import embed
from spacy_emolex.corpora.labelled import Corpus
from spacy_emolex.text.pipelines import load_pipeline

from .. import CACHE
from ..recipes.headlines import TEACHER

_EMBEDDED_TEXTS = 5000  # of each training set
# The paper's mapping has nothing for disgust; "annoyed" is the nearest mood.
_MOODS = {
    "anger": "angry",
    "disgust": "annoyed",
    "fear": "afraid",
    "joy": "happy",
    "sadness": "sad",
    "surprise": "inspired",
}


def nrc(corpus: Corpus) -> np.ndarray:
    """NRCLex's affect frequencies, on lower-cased lemmas."""
    lexicon, rows = NRCLex(), []
    for doc in load_pipeline("en_core_web_sm").pipe(corpus.texts):
        lexicon.load_token_list([token.lemma_.lower() for token in doc])
        rows.append([lexicon.affect_frequencies[emotion] for emotion in corpus.emotions])
    return np.array(rows)


def depechemood(root: Path, corpus: Corpus) -> np.ndarray:
    scores = score(corpus.texts, root / "depechemood/DepecheMood_normfreq.txt", negation=False)
    return np.column_stack([scores[_MOODS[emotion]] for emotion in corpus.emotions])


def vader(texts: Sequence[str]) -> np.ndarray:
    analyzer = SentimentIntensityAnalyzer()
    return np.array([analyzer.polarity_scores(text)["compound"] for text in texts])


def _tf_idf(characters: bool) -> TfidfVectorizer:
    """Of words and their pairs, or of one to three characters."""
    if characters:
        return TfidfVectorizer(analyzer="char", ngram_range=(1, 3), min_df=2, sublinear_tf=True)
    return TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True, token_pattern=r"[\w']+|[^\w\s]")


def ridge(
    train: Sequence[str], gold: np.ndarray, texts: Sequence[str], *, characters: bool = False
) -> np.ndarray:
    vectorizer = _tf_idf(characters)
    return Ridge(alpha=2).fit(vectorizer.fit_transform(train), gold).predict(vectorizer.transform(texts))


def logistic_regression(train: Corpus, emotions: list[str], *parts: Sequence[str]) -> list[np.ndarray]:
    """One model an emotion, applied to each list of texts."""
    vectorizer = _tf_idf(characters=False)
    features = vectorizer.fit_transform(train.texts)
    models = [
        LogisticRegression(C=4, solver="liblinear", random_state=0).fit(features, gold > 0)
        for gold in train.aligned(emotions).T
    ]
    return [
        np.column_stack([m.predict_proba(x)[:, 1] for m in models]) for x in map(vectorizer.transform, parts)
    ]


def classifier(train: dict[str, list[str]], texts: Sequence[str], *, characters: bool) -> list[str]:
    """Logistic regression for one label a text."""
    vectorizer = _tf_idf(characters)
    model = LogisticRegression(C=2, solver="saga", max_iter=15, random_state=0)
    model.fit(vectorizer.fit_transform(train["text"]), [label.lower() for label in train["label"]])
    return model.predict(vectorizer.transform(texts)).tolist()


def transformer(train: Corpus, test: Corpus) -> np.ndarray:
    """A ridge regression on frozen sentence embeddings."""
    train = train.take(np.random.default_rng(0).permutation(len(train.texts))[:_EMBEDDED_TEXTS])
    known, new = (embed(corpus.texts, TEACHER, CACHE, progress=True) for corpus in (train, test))
    return Ridge(alpha=2).fit(known, train.aligned(test.emotions)).predict(new)
