"""Matches in context, as named arrays: all that the rule and the labels need. A Doc carries them."""

from dataclasses import dataclass

import numpy as np

from .clauses import JOIN, SENTENCE


@dataclass(frozen=True)
class Matches:
    """One element a piece of text, with zeros where it matches nothing. A phrase's pieces share its weight.

    kinds: the kind of piece. starts, ends: its place in its text, in characters.
    boundaries: how strong an end of a clause it is.
    known: it matches a term. continues: it is a phrase's second or later piece.
    degree, attention: the factors that its context gives.
    entries: what the lexicon has for its term, plain or negated, under these names:
        rows (n, E), weights.
        axes, axis_weights (n, 2): the same for valence and arousal, in a lexicon that has them.
        strengths: for Yang et al.'s methods, what a row is multiplied by to give its senses' strengths.
        svm_weights, svm_words: for the SVM, the term's weight and whether it is one of its words.
    """

    kinds: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    boundaries: np.ndarray
    known: np.ndarray
    continues: np.ndarray
    negated: np.ndarray
    degree: np.ndarray
    attention: np.ndarray
    entries: np.ndarray

    @property
    def rows(self) -> np.ndarray:
        return self.entries["rows"]

    @property
    def weights(self) -> np.ndarray:
        return self.entries["weights"]

    def __getitem__(self, pieces: slice | np.ndarray) -> "Matches":
        if isinstance(pieces, slice):
            return Matches(*(array[pieces] for array in vars(self).values()))
        return Matches(*(array.take(pieces) for array in vars(self).values()))

    def __len__(self) -> int:
        return len(self.kinds)

    @property
    def clauses(self) -> np.ndarray:
        """The number of each piece's clause. A boundary belongs to the clause that it closes."""
        return self._numbered(JOIN)

    @property
    def sentences(self) -> np.ndarray:
        """The same for sentences, as punctuation and blank lines mark them."""
        return self._numbered(SENTENCE)

    def _numbered(self, level: int) -> np.ndarray:
        closes = self.boundaries >= level
        return closes.cumsum(dtype=np.intp) - closes

    def whole_terms(self) -> np.ndarray:
        """Offsets that make one segment of each phrase, and of each other piece."""
        return np.append((~self.continues).nonzero()[0], len(self))
