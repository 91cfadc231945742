"""The emotions around a mention: the rule again, with attention that falls with distance from it."""

from dataclasses import replace

import numpy as np

from ..base.arrays import offsets_of, ranges
from .clauses import JOIN, PAUSE, SENTENCE, Clauses
from .scored import Places, Scored

REACH = 40  # pieces on each side, within the sentence
# What is left of a piece's attention for each thing that stands between it and the mention.
PER_PIECE, PER_JOIN, PER_PAUSE = 0.95, 0.6, 0.5


class Surroundings:
    """scored: whole texts."""

    def __init__(self, scored: Scored) -> None:
        self._scored, self._clauses = scored, Clauses(scored.matches.boundaries)
        boundaries = scored.matches.boundaries
        steps = (
            np.log(PER_PIECE)
            + np.log(PER_JOIN) * (boundaries == JOIN)
            + np.log(PER_PAUSE) * (boundaries == PAUSE)
        )
        self._fading = np.append(0, steps.cumsum())

    def of(self, texts: Places, starts: Places, ends: Places) -> tuple[Scored, np.ndarray, np.ndarray]:
        """A segment for each mention, and the characters at which its surroundings start and end."""
        scored, matches = self._scored, self._scored.matches
        own_first, own_last = scored.pieces_before(texts, starts), scored.pieces_before(texts, ends)
        first = np.maximum(self._clauses.start(SENTENCE, own_first), own_first - REACH)
        last = np.minimum(self._clauses.end(SENTENCE, own_last) + 1, own_last + REACH)
        lengths = np.column_stack([own_first - first, last - own_last])
        pieces = ranges(np.column_stack([first, own_last]).ravel(), lengths.ravel())
        edges = np.column_stack([own_first - 1, own_last]).ravel().repeat(lengths.ravel())
        near = matches[pieces]
        nearness = np.exp(-abs(self._fading.take(pieces) - self._fading.take(edges)))
        near = replace(near, attention=(near.attention * nearness).astype(np.float32))
        around = Scored(scored.legend, near, offsets_of(lengths.sum(axis=1)))
        return (
            around,
            np.minimum(matches.starts.take(first), starts),
            np.maximum(matches.ends.take(last - 1), ends),
        )
