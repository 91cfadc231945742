"""The systems that the bundled lexicons are measured beside. Each gives (texts, emotions) scores."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from nrclex import NRCLex
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from spacy_emolex import score
from spacy_emolex.corpora.labelled import Corpus
from spacy_emolex.text.pipelines import load_pipeline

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


def logistic_regression(train: Corpus, emotions: list[str], *parts: Sequence[str]) -> list[np.ndarray]:
    """One model an emotion, over the tf-idf of words and word pairs, applied to each list of texts."""
    vectorizer = TfidfVectorizer(
        ngram_range=(1, 2), min_df=2, sublinear_tf=True, token_pattern=r"[\w']+|[^\w\s]"
    )
    features = vectorizer.fit_transform(train.texts)
    models = [
        LogisticRegression(C=4, solver="liblinear", random_state=0).fit(features, gold > 0)
        for gold in train.aligned(emotions).T
    ]
    return [
        np.column_stack([m.predict_proba(x)[:, 1] for m in models]) for x in map(vectorizer.transform, parts)
    ]
