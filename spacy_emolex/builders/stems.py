"""Let a table of word forms reach their other inflections and spellings."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import regex
from scipy import sparse

from ..lexicon.table import Lexicon
from ..text.alphabet import UNSPACED_SCRIPTS, has_unspaced
from ..text.reading import Reading
from ..text.splitting import Splitter, is_stem

_SHORTEST_STEM, _ENDING = 5, 2  # letters
_DENSE = 10_000  # terms; a shorter list leaves out too many words to say what a short stem stands for


def _stems_of(word: str, feeling: bool, dense: bool) -> set[str]:
    if " " in word or len(word) < _SHORTEST_STEM or has_unspaced(word):
        return set()
    stems = {word[:_SHORTEST_STEM]} if dense else set()
    if feeling and (dense or len(word) >= _SHORTEST_STEM + _ENDING):
        stems.add(word[: max(_SHORTEST_STEM, len(word) - _ENDING)])
    return {stem for stem in stems if stem[0].isalpha() and is_stem(stem + "*")}


def with_stems(lexicon: Lexicon) -> Lexicon:
    """Add terms such as "wüten*", the mean of the words that start so. They match only unknown words."""
    keys, dense = lexicon.keys, len(lexicon) >= _DENSE
    stems = {
        stem
        for key, feels in zip(keys, lexicon.feeling, strict=True)
        for stem in _stems_of(key, feels, dense)
    }
    members = defaultdict(list)
    for i, key in enumerate(keys):
        for end in range(_SHORTEST_STEM, len(key) + 1) if " " not in key else ():
            if key[:end] in stems:
                members[key[:end]].append(i)
    if not members:
        return lexicon
    cells = [(1 / len(own), n, i) for n, own in enumerate(members.values()) for i in own]
    shares, rows, columns = zip(*cells, strict=True)
    means = sparse.csr_array((shares, (rows, columns)), shape=(len(members), len(keys)))
    arrays = {name: np.concatenate([array, means @ array]) for name, array in lexicon.arrays().items()}
    return Lexicon(
        [*lexicon.terms, *(f"{stem}*" for stem in members)], lexicon.emotions, card=lexicon.card, **arrays
    )


def without_variants(lexicon: Lexicon, common: Sequence[str]) -> Lexicon:
    """Drop "tambien" beside "también", so that both find one row. A commoner one is another word.

    common: the language's words, commonest first.
    """
    reading = lexicon.card.reading()
    ranks = {key: rank for rank, key in reversed(list(enumerate(Splitter(reading).keys(common))))}
    variants = set()
    for changes in map(str.maketrans, reading.language.spellings):
        for key in lexicon.keys:
            typed = key.translate(changes)
            if typed != key and ranks.get(typed, len(ranks)) >= ranks.get(key, len(ranks)):
                variants.add(typed)
    first = set(lexicon.positions.values())
    return lexicon.select([i for i, key in enumerate(lexicon.keys) if i in first and key not in variants])


def as_written(keys: list[str], reading: Reading) -> list[str]:
    """Terms read by character have spaces between their characters, which no reader expects: 高 兴."""
    if reading.segmenter != "char":
        return keys
    return regex.sub(f"(?<={UNSPACED_SCRIPTS}) (?={UNSPACED_SCRIPTS})", "", "\n".join(keys)).split("\n")
