"""Headlines for `en`: those that have ratings, and many more that a teacher rates after them."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_emolex.builders.fitted.teacher import distil
from spacy_emolex.corpora.labelled import Corpus
from spacy_emolex.corpora.semeval import EMOTIONS

from .. import CACHE, public
from . import ratings

TEACHER = "sentence-transformers/all-mpnet-base-v2"
_WORDS = range(4, 25)  # a shorter title is a page's name, and a longer one a whole post


def _unrated(root: Path, rated: set[str]) -> Corpus:
    titles = dict.fromkeys(" ".join(row["link_name"].split()) for row in public.facebook_rows(root))
    texts = [title for title in titles if len(title.split()) in _WORDS and title not in rated]
    return Corpus("headlines", texts, EMOTIONS, np.full((len(texts), len(EMOTIONS)), np.nan, np.float32))


def rated_and_taught(root: Path) -> tuple[Corpus, Corpus]:
    """The Facebook headlines that have model-labelled ratings, and the rest with the teacher's."""
    rated = ratings.headlines(root)
    unrated = _unrated(root, set(rated.texts))
    every = ratings.together("headlines", [unrated, rated, ratings.rated("en", "news")])
    (taught,) = distil([every], TEACHER, 0, CACHE, progress=True)
    taught = replace(unrated, gold=taught.gold[: len(unrated.texts)])
    return ratings.with_valence(rated), ratings.with_valence(taught)
