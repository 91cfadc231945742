"""Where clauses and sentences end, by how strong a boundary each piece is."""

import numpy as np

from ..text import pieces as p

# How strong a boundary a piece is. They are saved inside Docs: never renumber them.
NEGATOR = 1  # ends only another negator's reach
JOIN = 2  # a word such as "and"
PAUSE = 3  # punctuation, an emoticon, or a word such as "but"
SENTENCE = 4
END = 5
BOUNDARIES = {"negator": NEGATOR, "join": JOIN, "pause": PAUSE, "sentence": SENTENCE}
_LEVELS = np.arange(NEGATOR, SENTENCE + 1, dtype=np.uint8)[:, None]

BY_KIND = np.zeros(p.END + 1, dtype=np.uint8)
BY_KIND[[p.SYMBOL, p.PAUSE, p.MARK, p.FULL_STOP, p.BREAK, p.END]] = PAUSE, PAUSE, *[SENTENCE] * 3, END


class Clauses:
    """boundaries: for each piece, how strong a boundary it is. The last piece is an ``END``.

    A level is one of the strengths, or an array with one for each position asked about.
    """

    def __init__(self, boundaries: np.ndarray) -> None:
        self.boundaries = boundaries
        # One sorted list serves every level: each has the positions of its boundaries, on a row of its own.
        self._row = len(boundaries) + 1
        rows = np.ones((SENTENCE, self._row), dtype=bool)
        np.greater_equal(boundaries, _LEVELS, out=rows[:, 1:])
        self._positions = rows.ravel().nonzero()[0]

    def end(self, level: np.ndarray | int, at: np.ndarray) -> np.ndarray:
        """The first boundary from each position on."""
        origin = (level - 1) * self._row + 1
        return self._positions.take(self._positions.searchsorted(at + origin)) - origin

    def start(self, level: np.ndarray | int, at: np.ndarray) -> np.ndarray:
        """The piece after the last boundary before each position."""
        origin = (level - 1) * self._row + 1
        return self._positions.take(self._positions.searchsorted(at + origin) - 1) - (origin - 1)

    def past_aside(self, at: np.ndarray, kinds: np.ndarray) -> np.ndarray:
        """The piece after the next comma, dash or bracket; the sentence's end if there is none."""
        punctuation = (kinds >= p.PAUSE).nonzero()[0]
        closing = np.minimum(punctuation.take(punctuation.searchsorted(at)), self.end(SENTENCE, at))
        return closing + (kinds.take(closing) == p.PAUSE)

    def end_of_last_sentence(self, at: np.ndarray) -> np.ndarray:
        at = self.start(SENTENCE, at)
        for _ in range(2):  # a full stop, and perhaps a blank line
            at = at - (self.boundaries.take(at - 1) == SENTENCE)
        return at
