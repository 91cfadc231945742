"""Texts as flat arrays of pieces, which is what matching and counting work on."""

from dataclasses import dataclass

import numpy as np

from .forms import Forms

# The kinds of piece. They are saved inside Docs: never renumber them.
WORD = 0
SYMBOL = 1  # an emoticon or emoji
MARK = 2  # "!" or "?"
OTHER = 3  # a link, a quotation mark, a currency sign
PAUSE = 4  # a comma, a dash, a bracket
FULL_STOP = 5
BREAK = 6  # a blank line
END = 7  # closes every text, so that nothing reaches from one into the next


@dataclass(frozen=True)
class Pieces:
    """Text i has the pieces ``offsets[i]:offsets[i + 1]``.

    forms: each piece's spelling, as a lexicon would know it.
    starts, ends: its place in its own text, in characters.
    capitalised: it opens with a capital and then a small letter.
    written: for lemmas, the words as they stand in the text.
    """

    forms: Forms
    kinds: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    capitalised: np.ndarray
    offsets: np.ndarray
    written: Forms | None = None
