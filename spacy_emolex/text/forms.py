"""Many short strings in one array of code points, hashed without a loop in Python."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..base.arrays import offsets_of, ranges

#: Joins texts. It is white space, and no pattern matches across it.
SEPARATOR = "\x1e"
BASE = np.uint64(0x9E3779B97F4A7C15)
_INVERSE = np.uint64(pow(int(BASE), -1, 2**64))
_ROW, _MOST_KEPT = 2**11, 2**20


def encode(text: str) -> np.ndarray:
    """Read-only code points."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")


def decode(codes: np.ndarray) -> str:
    return codes.astype("<u4", copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def join(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The texts' code points, each text followed by a separator, and the offsets of the texts."""
    lengths = np.fromiter(map(len, texts), dtype=np.intp, count=len(texts))
    return encode(SEPARATOR.join([*texts, ""])), offsets_of(lengths + 1)


def _powers(base: np.uint64, rows: int) -> np.ndarray:
    """As the products of two short tables, which is ten times as quick as one long running product."""
    low = np.full(_ROW, base, dtype=np.uint64).cumprod()
    high = np.append(np.uint64(1), np.full(rows - 1, low[-1], dtype=np.uint64)).cumprod()
    return np.multiply.outer(high, low).ravel()


_kept_powers: dict[np.uint64, np.ndarray] = {}


def powers(base: np.uint64, count: int) -> np.ndarray:
    """``base ** (i + 1)`` modulo 2**64, for each i below count."""
    table = _kept_powers.get(base)
    if table is None or len(table) < count:
        table = _powers(base, count // _ROW + 2)
        if count <= _MOST_KEPT:
            _kept_powers[base] = table
    return table[:count]


@dataclass(frozen=True)
class Forms:
    """Form i is ``codes[starts[i]:ends[i]]``. A code of 0 at its end is padding.

    sums: the running sum of ``codes[i] * BASE ** (i + 1)``. The hash of any run of characters is the
        difference of two of them, moved back to position 0.
    """

    codes: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    sums: np.ndarray

    @classmethod
    def at(cls, codes: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> "Forms":
        sums = np.empty(len(codes) + 1, dtype=np.uint64)
        sums[0] = 0
        np.multiply(codes, powers(BASE, len(codes)), out=sums[1:])
        return cls(codes, starts, ends, sums.cumsum(out=sums))

    @classmethod
    def of(cls, strings: Sequence[str]) -> "Forms":
        codes, offsets = join(strings)
        return cls.at(codes, offsets[:-1], offsets[1:] - 1)

    @classmethod
    def words(cls, keys: Sequence[str]) -> tuple["Forms", np.ndarray]:
        """The parts of these strings between spaces, and each string's offsets among them."""
        codes = encode(SEPARATOR.join([*keys, ""]))
        ends = ((codes == ord(" ")) | (codes == ord(SEPARATOR))).nonzero()[0]
        offsets = np.append(0, (codes.take(ends) == ord(SEPARATOR)).nonzero()[0] + 1)
        return cls.at(codes, np.append(0, ends + 1)[:-1], ends), offsets

    def take(self, indices: np.ndarray) -> "Forms":
        return Forms(self.codes, self.starts.take(indices), self.ends.take(indices), self.sums)

    def between(self, starts: np.ndarray, ends: np.ndarray) -> "Forms":
        """Other runs of the same characters."""
        return Forms(self.codes, starts, ends, self.sums)

    @property
    def lengths(self) -> np.ndarray:
        return self.ends - self.starts

    def characters(self) -> tuple[np.ndarray, np.ndarray]:
        """The position of every character of every form, and the number of its form."""
        lengths = self.lengths
        return ranges(self.starts, lengths), np.arange(len(lengths), dtype=np.intp).repeat(lengths)

    def hashes(self) -> np.ndarray:
        return self._moved_back(self.sums.take(self.ends) - self.sums.take(self.starts))

    def hashes_without(self, positions: np.ndarray) -> np.ndarray:
        """Each form's hash with the character at that position left out."""
        head = self.sums.take(positions) - self.sums.take(self.starts)
        tail = self.sums.take(self.ends) - self.sums.take(positions + 1)
        return self._moved_back(head + tail * _INVERSE)

    def _moved_back(self, sums: np.ndarray) -> np.ndarray:
        sums *= powers(_INVERSE, len(self.sums)).take(self.starts)
        sums *= BASE  # or a form of one character would have no high bits
        return sums

    def joined(self, gaps: np.ndarray | int) -> str:
        """All the forms in one string, with these code points after them."""
        lengths = self.lengths + 1
        codes = self.codes.take(ranges(self.starts, lengths), mode="clip")
        codes[lengths.cumsum() - 1] = gaps
        return decode(codes[codes != 0])

    def strings(self) -> list[str]:
        return self.joined(ord(SEPARATOR)).split(SEPARATOR)[:-1]
