"""The emotions around a mention: the rule again, with attention that falls with distance from it.

The factors were chosen on NewsMTSC's devtest_mt and CEBaB's train and dev sets, where accuracy is flat
around them.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..base.arrays import offsets_of, ranges, reduce_segments
from ..lexicon.table import LIGHT_WEIGHT
from ..text.pieces import BREAK, WORD
from .clauses import JOIN, PAUSE, SENTENCE, Clauses
from .matches import Matches
from .scored import Places, Scored

REACH = 40  # pieces on each side, within the sentence
OTHER_CLAUSE = 0.2  # if the mention's own clause has a word of feeling
PAST_CONTRAST = 0.05  # beyond a word such as "but"
_FEELING = 0.3


class Around(NamedTuple):
    """scored: a segment for each mention. pieces: the place of each of its matches among the texts' own.

    starts, ends: of each mention's surroundings, in characters.
    """

    scored: Scored
    pieces: np.ndarray
    starts: np.ndarray
    ends: np.ndarray


class Surroundings:
    """scored: whole texts."""

    def __init__(self, scored: Scored) -> None:
        matches = scored.matches
        self._scored, self._clauses = scored, Clauses(matches.boundaries)
        self._joins = offsets_of(matches.boundaries >= JOIN)
        self._contrasts = offsets_of((matches.boundaries == PAUSE) & (matches.kinds == WORD))

    def of(self, texts: Places, starts: Places, ends: Places) -> Around:
        """For mentions, given each one's text and characters."""
        scored, matches = self._scored, self._scored.matches
        own_first, own_last = scored.pieces_before(texts, starts), scored.pieces_before(texts, ends)
        closing = self._clauses.end(SENTENCE, np.maximum(own_last - 1, own_first))
        first = np.maximum(self._clauses.start(SENTENCE, own_first), own_first - REACH)
        last = np.clip(closing + (matches.kinds.take(closing) < BREAK), own_last, own_last + REACH)

        # Two runs for each mention: the pieces before it, and those after.
        lengths = np.column_stack([own_first - first, last - own_last]).ravel()
        pieces = ranges(np.column_stack([first, own_last]).ravel(), lengths)
        edges = np.column_stack([own_first, own_last]).ravel().repeat(lengths)
        between = np.minimum(pieces + 1, edges), np.maximum(pieces, edges)
        near, offsets = matches[pieces], offsets_of(lengths)[::2]
        near = replace(near, attention=self._attention(near, offsets, *between))
        return Around(
            Scored(scored.legend, near, offsets),
            pieces,
            np.where(first < own_first, matches.starts.take(first), starts),
            np.where(last > own_last, matches.ends.take(last - 1), ends),
        )

    def _attention(
        self, near: Matches, offsets: np.ndarray, starts: np.ndarray, ends: np.ndarray
    ) -> np.ndarray:
        """starts, ends: for each piece, the run of those that stand between it and its mention."""

        def greatest(values: np.ndarray) -> np.ndarray:
            return reduce_segments(np.maximum, values, offsets).repeat(np.diff(offsets))

        in_clause = self._joins.take(ends) == self._joins.take(starts)
        own = near.attention * (in_clause & (near.boundaries < JOIN))
        # "But" turns down the clause before it, which is yet the one that counts for a mention inside it.
        usual = greatest(own)
        attention = np.minimum(near.attention / np.where(usual > 0, usual, 1), np.maximum(near.attention, 1))
        attention[~in_clause & greatest(_feeling(near) & (own > 0))] *= OTHER_CLAUSE
        attention[self._contrasts.take(ends) > self._contrasts.take(starts)] *= PAST_CONTRAST
        return (attention / (1 + ends - starts)).astype(np.float32)


def _feeling(matches: Matches) -> np.ndarray:
    """Whether each piece says how something feels: by valence, or in a lexicon without it, by emotion."""
    if "axes" in (matches.entries.dtype.names or ()):
        sizes, weights = abs(matches.entries["axes"][:, 0]), matches.entries["axis_weights"][:, 0]
    else:
        sizes, weights = abs(matches.rows).max(axis=1), matches.weights
    return (sizes * matches.degree >= _FEELING) & (weights >= LIGHT_WEIGHT)
