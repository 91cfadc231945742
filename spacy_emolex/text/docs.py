"""A fast way from many Docs to the units of their text.

``doc.text`` costs more than all the scoring, so chunks are recognised by a hash of their tokens'
ids, and only a chunk never seen before is turned into a string for the ``TextReader``.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from spacy.attrs import ORTH, SPACY
from spacy.tokens import Doc

from ..base import limits
from .units import BREAK, CACHE_SIZE, TextReader, Units

_ATTRIBUTES = [ORTH, SPACY]
_END_OF_DOC = np.array([0, 1], dtype=np.uint64).tobytes()  # a chunk of its own, with the key 0
_BASE = 0x9E3779B97F4A7C15
_SLOTS = 2**21
_MAX_UNITS = 4 * CACHE_SIZE
MIN_TOKENS, MAX_TOKENS = 128, 2**17  # outside these, reading the text is as quick or as lean


@lru_cache(maxsize=8)
def _powers(bits: int) -> tuple[np.ndarray, np.ndarray]:
    """The first 2**bits powers of the hash's base and of its inverse, modulo 2**64."""
    base, inverse = (np.full(2**bits, b, dtype=np.uint64) for b in (_BASE, pow(_BASE, -1, 2**64)))
    return base.cumprod(), inverse.cumprod()


class DocReader:
    """A bounded hash table from chunk to units, in arrays. Not for two threads at once."""

    def __init__(self, reader: TextReader) -> None:
        self.reader = reader
        self._clear()

    def _clear(self) -> None:
        # Entry 0 is the end of a Doc. A slot holds the first entry that hashed to it, which tends
        # to be the commonest; the dict holds them all.
        self._slots = np.zeros(_SLOTS, dtype=np.int32)
        self._numbers = {0: 0}
        self._entries = np.array([[0, 1 << 32]], dtype=np.int64)  # key, count << 32 | first unit
        self._units = np.frombuffer(BREAK, dtype="<u8").copy()
        self._used = 1

    def read_docs(self, docs: Sequence[Doc]) -> Units:
        sizes = [len(doc) + 1 for doc in docs]
        if not MIN_TOKENS <= sum(sizes) <= MAX_TOKENS:
            return self.reader.read_texts([doc.text for doc in docs])
        if len(self._numbers) > CACHE_SIZE or self._used > _MAX_UNITS:
            self._clear()
        arrays: list = [doc.to_array(_ATTRIBUTES) for doc in docs]
        tokens = np.frombuffer(_END_OF_DOC.join([*arrays, b""]), dtype=np.uint64)
        orths, closes = tokens[0::2], tokens[1::2] != 0
        doc_ends = np.cumsum(sizes) - 1
        closes[doc_ends - 1] = True
        ends = closes.nonzero()[0]
        starts = np.concatenate([[0], ends[:-1] + 1])

        powers, inverses = _powers(max(12, len(orths).bit_length()))
        sums = (orths * powers[: len(orths)]).cumsum().take(ends)
        sums[1:] -= sums[:-1].copy()
        keys = (sums * inverses.take(starts)).view(np.int64)

        entries = self._entries.take(self._slots.take(keys & (_SLOTS - 1)), axis=0)
        missed = (entries[:, 0] != keys).nonzero()[0]
        if len(missed):
            numbers = self._learn(keys[missed], starts[missed], ends[missed], orths, docs, doc_ends)
            entries[missed] = self._entries[numbers]

        counts, firsts = entries[:, 1] >> 32, entries[:, 1] & 0xFFFFFFFF
        filled = counts.cumsum()
        positions = (firsts - filled + counts).repeat(counts)
        positions += np.arange(len(positions))
        pairs = self._units.take(positions).view("<u4")
        offsets = np.concatenate([[0], filled.take(ends.searchsorted(doc_ends))])
        return Units(pairs[0::2].astype(np.intp), pairs[1::2].copy(), offsets)

    def _learn(
        self,
        keys: np.ndarray,
        starts: np.ndarray,
        ends: np.ndarray,
        orths: np.ndarray,
        docs: Sequence[Doc],
        doc_ends: np.ndarray,
    ) -> list[int]:
        """The entries of chunks that are not in their slot, adding those never seen."""
        numbers, wanted = self._numbers, keys.tolist()
        found: list = list(map(numbers.get, wanted))
        if None in found:
            new = {wanted[i]: i for i, number in enumerate(found) if number is None}
            at = np.fromiter(new.values(), dtype=np.intp)
            strings = [doc.vocab.strings.__getitem__ for doc in docs]
            owners, ids = doc_ends.searchsorted(starts[at]).tolist(), orths.tolist()
            texts = [
                strings[owner](ids[start])
                if start == end
                else "".join(map(strings[owner], ids[start : end + 1]))
                for owner, start, end in zip(owners, starts[at].tolist(), ends[at].tolist(), strict=True)
            ]
            limits.check_text(max(map(len, texts)))
            packed = list(map(self.reader.pack, texts))
            counts = np.array(list(map(len, packed))) // 8
            entries = np.column_stack([keys[at], counts << 32 | (self._used + counts.cumsum() - counts)])
            first = len(numbers)
            self._entries = _appended(self._entries, first, entries)
            self._units = _appended(self._units, self._used, np.frombuffer(b"".join(packed), dtype="<u8"))
            self._used += int(counts.sum())
            numbers.update(zip(new, range(first, first + len(new)), strict=True))
            slots = keys[at] & (_SLOTS - 1)
            free = ((self._slots[slots] == 0) & (slots != 0)).nonzero()[0]
            self._slots[slots[free]] = first + free
            found = list(map(numbers.__getitem__, wanted))
        return found


def _appended(array: np.ndarray, used: int, more: np.ndarray) -> np.ndarray:
    """Write after the used part of an array, doubling it when it is full."""
    if used + len(more) > len(array):
        array = np.concatenate([array, np.zeros((used + len(more), *array.shape[1:]), dtype=array.dtype)])
    array[used : used + len(more)] = more
    return array
