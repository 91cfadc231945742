"""Steps over whole arrays that would otherwise be loops in Python."""

import numpy as np


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Every position of these ranges, in order."""
    positions = (starts + lengths - lengths.cumsum()).repeat(lengths)
    positions += np.arange(len(positions), dtype=np.intp)
    return positions


def filled_ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """``ranges`` where none is empty. For many short ones it is twice as quick."""
    ends = lengths.cumsum(dtype=np.intp)
    steps = np.ones(ends[-1], dtype=np.intp)
    steps[0], steps[ends[:-1]] = starts[0], starts[1:] - (starts + lengths - 1)[:-1]
    return steps.cumsum(out=steps)


def offsets_of(lengths: np.ndarray | list[int]) -> np.ndarray:
    """Where each of some consecutive segments starts, and then where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, dtype=np.intp)
    offsets[1:] = lengths
    return offsets.cumsum(out=offsets)


def reduce_segments(operation: np.ufunc, values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Sum, or take the maximum, along the first axis of each segment. An empty one gives 0.

    Segment i is ``offsets[i]:offsets[i + 1]``. Booleans are counted by ``np.add``.
    """
    kind = np.int32 if operation is np.add and values.dtype == bool else values.dtype
    starts, values = offsets[:-1], values[: offsets[-1]]
    filled = starts < offsets[1:]
    if np.count_nonzero(filled) == len(filled):
        return operation.reduceat(values, starts, dtype=kind)
    result = np.zeros((len(filled), *values.shape[1:]), dtype=kind)
    result[filled] = operation.reduceat(values, starts[filled], dtype=kind)
    return result


def as_one_table(columns: dict[str, np.ndarray]) -> np.ndarray:
    """Named arrays of one length as a little-endian structured array, whose rows move in one step."""
    kinds = [(name, array.dtype.newbyteorder("<"), array.shape[1:]) for name, array in columns.items()]
    table = np.empty(len(next(iter(columns.values()))), dtype=kinds)
    for name, array in columns.items():
        table[name] = array
    return table


def unique(values: np.ndarray) -> np.ndarray:
    """As ``np.unique``, which imports ``numpy.ma`` and so delays a first result."""
    values = np.sort(values)
    return values[np.append(True, values[1:] != values[:-1])[: len(values)]]


def distinct(hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A position of each different uint64, and for each element the number of its value among them.

    Hashes spread evenly, so one pass through a table does this several times faster than sorting.
    """
    everyone = np.arange(len(hashes), dtype=np.intp)
    slots = (hashes & np.uint64(2 ** len(hashes).bit_length() - 1)).view(np.int64)
    table = np.empty(2 ** len(hashes).bit_length(), dtype=np.intp)
    table[slots] = everyone
    chosen = table.take(slots)
    ousted = (hashes.take(chosen) != hashes).nonzero()[0]
    _, firsts, which = np.unique(hashes.take(ousted), return_index=True, return_inverse=True)
    chosen[ousted] = ousted.take(firsts).take(which)
    positions = (chosen == everyone).nonzero()[0]
    table[positions] = everyone[: len(positions)]
    return positions, table.take(chosen)


class HashTable:
    """Finds uint64 hashes in a list of them, for whole arrays at once. Of equal hashes, the first counts."""

    def __init__(self, hashes: np.ndarray) -> None:
        bits = max(12, len(hashes).bit_length() + 2)
        self._shift = np.uint64(64 - bits)
        self._hashes = np.concatenate([np.zeros(1, dtype=np.uint64), hashes])
        # A slot holds the first hash that wants it. The others wait in a sorted list.
        slots = self._slots_of(hashes)
        self._slots = np.zeros(2**bits, dtype=np.int32)
        self._slots[slots[::-1]] = np.arange(len(hashes), 0, -1, dtype=np.int32)
        holders = self._slots.take(slots)
        waiting = (self._hashes.take(holders) != hashes).nonzero()[0]
        self._has_queue = np.zeros(len(self._hashes), dtype=bool)
        self._has_queue[holders.take(waiting)] = True
        self._waiting = waiting[hashes[waiting].argsort(kind="stable")] + 1
        self._waiting_hashes = self._hashes[self._waiting]

    def _slots_of(self, hashes: np.ndarray) -> np.ndarray:
        return (hashes >> self._shift).view(np.int64)

    def may_hold(self, hashes: np.ndarray) -> np.ndarray:
        """A quick test that is never wrongly false."""
        return self._slots.take(self._slots_of(hashes)) != 0

    def get(self, hashes: np.ndarray) -> np.ndarray:
        """Each hash's place in the list plus one, or 0."""
        found = self._slots.take(self._slots_of(hashes)).astype(np.intp)
        missed = (self._hashes.take(found) != hashes).nonzero()[0]
        if len(missed):
            queued = missed[self._has_queue.take(found.take(missed))]
            found[missed] = 0
            if len(queued):
                wanted = hashes.take(queued)
                at = self._waiting_hashes.searchsorted(wanted)
                is_there = self._waiting_hashes.take(at, mode="clip") == wanted
                found[queued] = self._waiting.take(at, mode="clip") * is_there
        return found
