"""The polarity SVM of Yang et al. (2007, section 6), kept as plain weights."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from ..base.errors import EmolexError, require
from ..base.processes import map_batches
from ..corpora.posts import Miner, Post
from ..lexicon.placement import polarity_of
from ..lexicon.table import Lexicon
from ..text.reading import Reading
from .counting import word_by_document

Example = tuple[tuple[tuple[int, float], ...], bool]  # (feature, count) pairs, and whether it is positive


def top_words(lexicon: Lexicon, count: int) -> list[str]:
    """The emotion words with the strongest senses."""
    assert lexicon.strengths is not None
    strongest = lexicon.rows.max(axis=1) * lexicon.strengths
    return [lexicon.terms[i] for i in np.argsort(-strongest, kind="stable")[:count]]


def _examples(
    posts: list[Post], *, miner: Miner, reading: Reading, words: list[str], polarities: dict[str, str | None]
) -> Counter[Example]:
    """Few words make few different examples, so counting them keeps memory small."""
    sentences, labels, _ = miner.mine(posts)
    terms, m_wd = word_by_document(sentences, reading)
    rows = {term: i for i, term in enumerate(terms)}
    features = np.array([i for i, word in enumerate(words) if word in rows], dtype=int)
    matrix = m_wd[[rows[words[i]] for i in features]].tocsc()
    cells = list(zip(features[matrix.indices].tolist(), matrix.data.tolist(), strict=True))
    return Counter(
        (tuple(cells[start:end]), polarities[label] == "positive")
        for label, (start, end) in zip(labels, pairwise(matrix.indptr.tolist()), strict=True)
        if end > start and polarities.get(label)
    )


def train_svms(
    lexicon: Lexicon,
    miner: Miner,
    batches: Iterable[list[Post]],
    sizes: Sequence[int],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> list[dict[str, Any]]:
    """A linear SVM over the counts of the top k words, for each k. Sentences with none are left out."""
    library = require("sklearn.svm", "svm", "Training the SVM")
    words = top_words(lexicon, max(sizes))
    polarities = {label: polarity_of(quadrant) for label, (_, quadrant) in lexicon.card.placement.items()}
    job = partial(_examples, miner=miner, reading=lexicon.card.reading(), words=words, polarities=polarities)
    examples = Counter[Example]()
    for counted in map_batches(job, batches, jobs=jobs, scheduler=scheduler):
        examples.update(counted)
    cells = np.array([(i, *cell) for i, (found, _) in enumerate(examples) for cell in found]).reshape(-1, 3)
    matrix = sparse.csr_array(
        (cells[:, 2], cells[:, :2].T.astype(np.int32)), shape=(len(examples), len(words))
    )
    positive, repeats = np.array([answer for _, answer in examples]), np.array(list(examples.values()))
    models = []
    for size in sizes:
        features = matrix[:, :size]
        seen = np.diff(features.indptr).nonzero()[0]
        if len(set(positive[seen])) < 2:
            raise EmolexError(
                f"the SVM needs both positive and negative sentences that hold one of the top {size} words. "
                "If the labels are your own, give their quadrants with --placement."
            )
        model = library.LinearSVC(dual=False).fit(features[seen], positive[seen], sample_weight=repeats[seen])
        weights = dict(zip(words[:size], model.coef_[0].round(6).tolist(), strict=True))
        models.append({"bias": round(float(model.intercept_[0]), 6), "weights": weights})
    return models
