"""Find many-word terms in an array of ids, longest first, with a trie held in arrays."""

from collections.abc import Mapping

import numpy as np

_SIEVE = 2**18 - 1
_STRIDE = (1 << 32) + 40503  # packs (node, id) into one number whose low bits mix both


class Phrases:
    """phrases: ids -> value above 0. Ids are below ``size``, and serve as the trie's first nodes."""

    def __init__(self, phrases: Mapping[tuple[int, ...], int], size: int) -> None:
        edges: dict[int, int] = {}
        values: list[int] = []
        for ids, value in phrases.items():
            node = ids[0]
            for next_id in ids[1:]:
                edge = node * _STRIDE + next_id
                if edge not in edges:
                    edges[edge] = size + len(values)
                    values.append(0)
                node = edges[edge]
            values[node - size] = value
        order = sorted(edges)
        self._edges = np.array(order, dtype=np.int64)
        self._nodes = np.array([edges[edge] for edge in order], dtype=np.int64)
        self._values = np.array(values, dtype=np.intp)[self._nodes - size]
        # Nearly every pair of words is no edge; the sieve says so without a search.
        self._sieve = np.zeros(_SIEVE + 1, dtype=bool)
        self._sieve[self._edges & _SIEVE] = True

    def find(self, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray] | None:
        """The starts, lengths and values of matches that do not overlap. ``ids`` must end with 0."""
        if not len(self._edges):
            return None
        edges = ids[:-1] * _STRIDE + ids[1:]
        starts = self._sieve.take(edges & _SIEVE).nonzero()[0]
        edges = edges.take(starts)
        found = []
        length = 2
        while len(starts):
            at = self._edges.searchsorted(edges)
            hit = (self._edges.take(at, mode="clip") == edges).nonzero()[0]
            starts, at = starts.take(hit), at.take(hit)
            values = self._values.take(at)
            whole = values.nonzero()[0]
            if len(whole):
                found.append((starts.take(whole), np.full(len(whole), length), values.take(whole)))
            edges = self._nodes.take(at) * _STRIDE + ids.take(starts + length)
            alive = self._sieve.take(edges & _SIEVE).nonzero()[0]
            starts, edges = starts.take(alive), edges.take(alive)
            length += 1
        if not found:
            return None
        taken = np.zeros(len(ids), dtype=bool)
        kept = [_claim(taken, *matches) for matches in reversed(found)]
        return kept[0] if len(kept) == 1 else tuple(map(np.concatenate, zip(*kept, strict=True)))  # type: ignore[return-value]


def _claim(
    taken: np.ndarray, starts: np.ndarray, lengths: np.ndarray, values: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Of matches of one length, keep those clear of longer ones and of each other, leftmost first."""
    length = int(lengths[0])
    # A longer match cannot lie strictly inside a shorter one, so the two ends tell.
    keep = (~(taken.take(starts) | taken.take(starts + (length - 1)))).nonzero()[0]
    free = starts.take(keep)
    dropped: list[int] = []
    last = 0
    for i in (free[1:] - free[:-1] < length).nonzero()[0].tolist():
        if not dropped or dropped[-1] != i:
            last = free[i]
        if free[i + 1] - last < length:
            dropped.append(i + 1)
    if dropped:
        keep = np.delete(keep, dropped)
    starts = starts.take(keep)
    taken[starts[:, None] + np.arange(length)] = True
    return starts, lengths[: len(keep)], values.take(keep)
