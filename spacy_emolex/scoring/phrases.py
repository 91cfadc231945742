"""Find runs of several words in an array of word ids, by a rolling hash of the ids."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..base.arrays import HashTable, ranges
from ..text.forms import BASE


class Spans(NamedTuple):
    """Runs of pieces, each with the number of what was found there."""

    starts: np.ndarray
    ends: np.ndarray
    values: np.ndarray

    def take(self, indices: np.ndarray | slice) -> "Spans":
        return Spans(self.starts[indices], self.ends[indices], self.values[indices])

    @classmethod
    def joined(cls, parts: list["Spans"]) -> "Spans":
        if len(parts) < 2:
            return parts[0] if parts else NO_SPANS
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def pieces(self) -> np.ndarray:
        return ranges(self.starts, self.ends - self.starts)


NO_SPANS = Spans(*np.zeros((3, 0), dtype=np.intp))


def _extended(hashes: np.ndarray, ids: np.ndarray) -> np.ndarray:
    """The hashes of runs that are one word longer. A run of one word is its id."""
    longer = hashes * BASE
    longer += ids
    longer *= BASE
    return longer


class Phrases:
    """Phrase i is ``ids[starts[i]:ends[i]]``, of two or more words.

    Each different phrase has a number, in ``numbers``. So has every shorter run that opens one.
    """

    def __init__(self, ids: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> None:
        ids = ids.astype(np.uint64)
        whole, prefixes = ids.take(starts), [np.zeros(0, dtype=np.uint64)]
        alive = np.arange(len(starts), dtype=np.intp)
        while len(alive := alive[starts[alive] + len(prefixes) < ends[alive]]):
            whole[alive] = _extended(whole[alive], ids.take(starts[alive] + len(prefixes)))
            prefixes.append(whole[alive])
        hashes = np.concatenate(prefixes)
        self.count = len(hashes) + 1
        self._table = HashTable(hashes)
        self.numbers = self._table.get(whole)

    def find(self, ids: np.ndarray) -> Iterator[Spans]:
        """Every run that has a number, the shorter first. ``ids`` must end with 0."""
        ids = ids.astype(np.int64, copy=False).view(np.uint64)
        hashes = _extended(ids[:-1], ids[1:])
        starts = self._table.may_hold(hashes).nonzero()[0]
        hashes, length = hashes.take(starts), 2
        while len(starts):
            numbers = self._table.get(hashes)
            known = numbers.nonzero()[0]
            if not len(known):
                return
            starts = starts.take(known)
            yield Spans(starts, starts + length, numbers.take(known))
            hashes = _extended(hashes.take(known), ids.take(starts + length))
            length += 1


def longest_first(by_length: list[Spans], size: int) -> Spans:
    """Keep runs that do not overlap: the longer, and then the earlier. size: the number of pieces."""
    taken = np.zeros(size, dtype=bool)
    kept: list[Spans] = []
    for spans in reversed(by_length):
        if kept:
            taken[kept[-1].pieces()] = True
            # A longer run cannot lie strictly inside a shorter one, so the two ends tell.
            spans = spans.take(~(taken.take(spans.starts) | taken.take(spans.ends - 1)))
        kept.append(_earliest_first(spans))
    return Spans.joined(kept)


def _earliest_first(spans: Spans) -> Spans:
    """Of runs of one length, in order: keep the first, then the first that is clear of it, and so on."""
    overlapped = spans.starts[1:] < spans.ends[:-1]
    if not overlapped.any():
        return spans
    # Chains are followed in steps that double, so that "ha ha ha ..." takes few rounds.
    keep = np.concatenate([[True], ~overlapped, [True]])
    following = np.append(spans.starts.searchsorted(spans.ends), len(spans.starts))
    while not keep[reached := following[keep]].all():
        keep[reached] = True
        following = following.take(following)
    return spans.take(keep[:-1])
