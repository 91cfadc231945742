"""Choose a fitted lexicon's terms."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

import numpy as np

from ...base.batches import batched_by_size
from ...lexicon.card import Card
from ...text.pieces import MARK
from ...text.respelling import plainer
from ...text.shifters import spelled_out
from ...text.splitting import Splitter
from ..counting import BATCH_CHARS, check_language, number_forms
from .settings import Settings

_PAIR_BITS = np.int64(32)


def _shifter_words(card: Card) -> set[str]:
    """Those that act by themselves. A term that swallowed one would keep it from the words after it."""
    shifters = [*card.reading().language.grammar, *card.shifters]
    words = [
        word for s in shifters if (s.has_scope or s.boundary) and not s.when for word in spelled_out(s.words)
    ]
    return set(Splitter(card.reading()).keys(words))


def corpus_terms(texts: Iterable[str], card: Card, settings: Settings) -> tuple[Counter[str], list[str]]:
    """How often each form occurs, and the pairs of words that most keep together."""
    splitter, shifting = Splitter(card.reading()), _shifter_words(card)
    numbers: dict[str, int] = {}
    singles, pairs = [], []
    for batch in batched_by_size(texts, BATCH_CHARS):
        pieces = splitter.read_texts(batch)
        wanted = pieces.kinds <= MARK
        strings, own = number_forms(pieces, wanted)
        ids, plain = np.zeros(len(wanted), dtype=np.int64), wanted & (pieces.kinds != MARK)
        ids[wanted] = np.array([numbers.setdefault(form, len(numbers)) for form in strings], np.int64)[own]
        plain[wanted] &= np.array([form not in shifting for form in strings], dtype=bool)[own]
        singles.append(ids[wanted])
        pairs.append((ids[:-1] << _PAIR_BITS | ids[1:])[plain[:-1] & plain[1:]])
    forms, occurrences = list(numbers), np.bincount(np.concatenate(singles)).astype(float)
    check_language(forms, occurrences, card)
    keys, together = np.unique(np.concatenate(pairs), return_counts=True)
    first, second = np.divmod(keys, np.int64(1) << _PAIR_BITS)
    total = occurrences.sum() + 1
    # Normalised pointwise mutual information.
    association = np.log(together * total / (occurrences[first] * occurrences[second])) / np.log(
        total / together
    )
    good = ((together >= settings.phrase_count) & (association >= settings.phrase_association)).nonzero()[0]
    best = good[np.argsort(-(together * association)[good], kind="stable")][: settings.phrases]
    counts = Counter(dict(zip(forms, map(int, occurrences), strict=True)))
    return counts, [f"{forms[first[i]]} {forms[second[i]]}" for i in best]


def choose_terms(candidates: Iterable[str], card: Card, own: Collection[str]) -> list[str]:
    """Drop the forms that the matcher will find under another spelling, so that they share one row.

    own: terms that keep a row whatever their spelling.
    """
    reading, forms = card.reading(), dict.fromkeys(candidates)

    def respellings(form: str) -> Iterator[str]:
        word, apostrophe, ending = form.rpartition("'")
        if apostrophe and ending in reading.language.clitics:
            yield word
        yield from plainer(form)

    return [
        form
        for form, key in zip(forms, Splitter(reading).keys(list(forms)), strict=True)
        if form and form == key and (form in own or not any(other in forms for other in respellings(form)))
    ]
