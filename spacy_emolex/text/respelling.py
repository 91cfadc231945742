"""Other spellings to try for a form that a lexicon lacks."""

import re
from collections.abc import Iterator
from itertools import product

import numpy as np

from ..base.arrays import HashTable
from .emoticons import YAHOO_CODES, YAHOO_NAMES
from .forms import BASE, Forms

_STRETCH = re.compile(r"([^\W\d_])\1{2,}")
_SHORTEST_TYPO, _SHORTEST_WRONG_VOWEL, _LONGEST_TYPO = 5, 8, 24  # letters
_IS_VOWEL = np.zeros(128, dtype=bool)
_IS_VOWEL[list(b"aeiou")] = True


def plainer(form: str) -> Iterator[str]:
    """For a face, a joined emoji or a stretched word: what to look up, in order."""
    if form in YAHOO_NAMES:
        yield YAHOO_CODES[YAHOO_NAMES[form]]
    elif "\u200d" in form:
        yield form.partition("\u200d")[0]
    elif _STRETCH.search(form):
        yield from _unstretched(form)


def _unstretched(form: str) -> Iterator[str]:
    """Each run of three or more as two letters or one: "goood" is "good", but "sooo" is "so"."""
    parts = _STRETCH.split(form, maxsplit=4)
    options = [[part] for part in parts]
    for i in range(1, len(parts), 2):
        letter = parts[i]
        ends_word = i == len(parts) - 2 and not parts[-1]
        options[i] = [letter, letter * 2] if ends_word and letter not in "eflsz" else [letter * 2, letter]
    return map("".join, product(*options))


class Typos:
    """Finds a word that is one slip away: a letter too many, too few or misplaced, or a wrong vowel.

    Two such spellings become equal when one letter is left out of either or both. The first letter
    must be right.
    """

    def __init__(self, words: Forms, values: np.ndarray) -> None:
        sized = (words.lengths >= _SHORTEST_TYPO - 1).nonzero()[0]
        words, values = words.take(sized), values.take(sized)
        owners, shortened, marked = self._slips(words)
        self._whole, self._whole_values = HashTable(words.hashes()), np.append(0, values)
        self._shortened = HashTable(np.append(shortened, marked))
        self._shortened_values = np.append(0, np.tile(values.take(owners), 2))

    @staticmethod
    def _slips(words: Forms) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each letter but the first: its word, the hash without it, and that hash marked by it."""
        positions, owners = words.between(words.starts + 1, words.ends).characters()
        each, letters = words.take(owners), words.codes.take(positions)
        shortened = each.hashes_without(positions)
        any_vowel = _IS_VOWEL.take(letters, mode="clip") & (each.lengths >= _SHORTEST_WRONG_VOWEL)
        marks = np.where(any_vowel, np.uint64(1), letters.astype(np.uint64))
        # With a plus, this would be the hash of the word with that letter moved to its front.
        return owners, shortened, (shortened - marks) * BASE

    def find(self, forms: Forms) -> np.ndarray:
        """The value of the word that each form misspells, or 0."""
        found = np.zeros(len(forms.starts), dtype=np.intp)
        sized = ((forms.lengths >= _SHORTEST_TYPO) & (forms.lengths <= _LONGEST_TYPO)).nonzero()[0]
        if len(sized):
            forms = forms.take(sized)
            owners, shortened, marked = self._slips(forms)
            # The likelier kinds of slip come later, and win.
            for which, places, values in (
                (owners, self._whole.get(shortened), self._whole_values),
                (
                    np.arange(len(sized), dtype=np.intp),
                    self._shortened.get(forms.hashes()),
                    self._shortened_values,
                ),
                (owners, self._shortened.get(marked), self._shortened_values),
            ):
                hits = places.nonzero()[0]
                found[sized.take(which.take(hits))] = values.take(places.take(hits))
        return found
