"""A fast way from many Docs to the characters of their texts.

``doc.text`` makes an object of every token, which costs more than all the scoring. Here the texts
are put together in an array, from the spellings of the tokens' ids.
"""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ..base import limits
from ..base.arrays import distinct, filled_ranges, offsets_of
from .forms import SEPARATOR, encode, join

if TYPE_CHECKING:
    from spacy.tokens import Doc

_FEWEST_TOKENS = 150  # below this, `doc.text` is as quick
_END_OF_DOC = np.array([0, 1], dtype=np.uint64).tobytes()  # the empty string, and a space
_SLOTS, KEPT_CHARS = 2**17, 2**21


class Spellings(threading.local):
    """The characters of recent token ids, in a table of fixed size. Each thread has its own."""

    def __init__(self) -> None:
        self._slots = np.zeros(_SLOTS, dtype=[("id", np.uint64), ("start", np.int32), ("length", np.int32)])
        self._codes, self._used = np.empty(KEPT_CHARS, dtype=np.uint32), 1
        self._codes[0] = ord(" ")  # for id 0, the empty string

    def find(self, ids: np.ndarray, strings: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Some code points, and each id's start and length there. A space follows every spelling."""
        if self._used > KEPT_CHARS // 2:
            self.__init__()  # type: ignore[misc]
        slots = (ids & np.uint64(_SLOTS - 1)).view(np.int64)
        found = self._slots.take(slots)
        missed = (found["id"] != ids).nonzero()[0]
        positions, which = distinct(ids.take(missed))
        firsts = missed.take(positions)
        words = list(map(strings.__getitem__, ids.take(firsts).tolist()))
        new = np.empty(len(words), dtype=found.dtype)
        new["id"], new["length"] = ids.take(firsts), np.fromiter(map(len, words), np.int32, len(words))
        bounds = self._used + offsets_of(new["length"] + 1)
        new["start"] = bounds[:-1]
        if bounds[-1] > len(self._codes):
            self._codes = np.resize(self._codes, bounds[-1])
        self._codes[self._used : bounds[-1]] = encode(" ".join([*words, ""]))
        self._used, self._slots[slots.take(firsts)], found[missed] = int(bounds[-1]), new, new.take(which)
        return self._codes, found["start"], found["length"]


_spellings = Spellings()


def characters_of(docs: Sequence["Doc"]) -> tuple[np.ndarray, np.ndarray]:
    """What ``forms.join`` gives for the Docs' texts."""
    sizes, vocab = [len(doc) + 1 for doc in docs], docs[0].vocab
    if sum(sizes) < _FEWEST_TOKENS or any(doc.vocab is not vocab for doc in docs):
        texts = [doc.text for doc in docs]
        limits.check_text(max(map(len, texts)))
        return join(texts)
    from spacy.attrs import ORTH, SPACY

    attributes = ORTH, SPACY
    arrays: list = [doc.to_array(attributes) for doc in docs]  # type: ignore[arg-type]
    tokens = np.frombuffer(_END_OF_DOC.join([*arrays, b""]), dtype=np.uint64)
    spelled, starts, lengths = _spellings.find(tokens[0::2].copy(), vocab.strings)
    lengths = lengths + tokens[1::2].view(np.int64)
    offsets = offsets_of(np.add.reduceat(lengths, offsets_of(sizes)[:-1]))
    limits.check_text(int(np.diff(offsets).max()) - 1)
    codes = spelled.take(filled_ranges(starts, lengths))
    codes[offsets[1:] - 1] = ord(SEPARATOR)
    return codes, offsets
