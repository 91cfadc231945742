"""Choose a fitted lexicon's terms, and find them in the training texts with the scorer's own matcher."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from ...base.batches import batched_by_size
from ...lexicon.card import Reading
from ...scoring.matching import CONTINUES, NEGATED, Matcher
from ...text.splitting import MARK, NEGATOR, STOP, SYMBOL, WORD, Splitter
from ..counting import BATCH_CHARS, Vocabulary, check_language
from .settings import Settings


def corpus_terms(
    texts: Iterable[str], reading: Reading, settings: Settings
) -> tuple[Counter[str], list[str]]:
    """How often each form occurs, and the pairs of words that most keep together."""
    vocabulary = Vocabulary(reading, kinds=WORD | SYMBOL | MARK)
    words, pairs = Counter[int](), []
    for batch in batched_by_size(texts, BATCH_CHARS):
        ids, meta, _ = vocabulary.reader.read_texts(batch)
        words.update(
            dict(zip(*(part.tolist() for part in np.unique(ids[ids > 0], return_counts=True)), strict=True))
        )
        # A mined phrase must not swallow a negator, or the words after it would go unnegated.
        plain = (ids > 0) & (meta & (STOP | NEGATOR) == 0)
        pairs.append((ids[:-1] << 32 | ids[1:])[plain[:-1] & plain[1:]])
    forms = vocabulary.forms
    occurrences = np.array([words[i] for i in range(len(forms))], dtype=float)
    check_language(forms, occurrences, reading)
    keys, together = np.unique(np.concatenate(pairs), return_counts=True)
    first, second = keys >> 32, keys & 0xFFFFFFFF
    total = occurrences.sum() + 1
    # Normalised pointwise mutual information.
    association = np.log(together * total / (occurrences[first] * occurrences[second])) / np.log(
        total / together
    )
    good = ((together >= settings.phrase_count) & (association >= settings.phrase_association)).nonzero()[0]
    best = good[np.argsort(-(together * association)[good], kind="stable")][: settings.phrases]
    return Counter({forms[i]: n for i, n in words.items()}), [
        f"{forms[first[i]]} {forms[second[i]]}" for i in best
    ]


def choose_terms(candidates: Iterable[str], reading: Reading, own: Collection[str]) -> list[str]:
    """Drop the forms that the matcher will find under another spelling, so that they share one row.

    own: terms that keep a row whatever their spelling.
    """
    splitter = Splitter(reading)
    forms = dict.fromkeys(candidates)
    keys = splitter.keys(list(forms))
    return [
        form
        for form, key in zip(forms, keys, strict=True)
        if form == key and (form in own or not any(other in forms for other in splitter.respellings(form)))
    ]


def text_by_term(texts: Sequence[str], terms: list[str], reading: Reading, silent: np.ndarray) -> Any:
    """Sparse counts, (texts, 2V): column ``2 * i`` is term i, and the next one is term i negated.

    silent: (V,) the terms that match but never count.
    """
    matcher = Matcher({term: i for i, term in enumerate(terms)}, len(terms), reading)
    counts = np.append(False, ~silent)
    blocks = []
    for batch in batched_by_size(texts, BATCH_CHARS):
        found, meta, offsets = matcher.match_texts(batch, negation=True)
        kept = counts[found] & (meta & CONTINUES == 0)
        columns = (2 * (found - 1) + (meta & NEGATED != 0))[kept]
        cells = (np.ones(len(columns), dtype=np.float32), columns, np.append(0, kept.cumsum())[offsets])
        blocks.append(sparse.csr_array(cells, shape=(len(batch), 2 * len(terms))))
    return sparse.vstack(blocks, format="csr")
