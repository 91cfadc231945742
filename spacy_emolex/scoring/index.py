"""From forms to the ids of the words that a lexicon and its shifters are made of."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..base.arrays import HashTable
from ..text.forms import SEPARATOR, Forms
from ..text.pieces import SYMBOL, WORD, Pieces
from ..text.reading import Reading
from ..text.respelling import Typos, plainer
from ..text.splitting import is_stem

#: Marks a word that the user left out, which no stem may bring back.
LEFT_OUT = -1


class Index:
    """Numbers every word of some keys, from 1. A key's words are separated by spaces.

    keys: the lexicon's terms first, and then whatever else must be found.
    terms: for each key, its term's position plus one, 0, or ``LEFT_OUT``. Of equal keys, the first counts.
    feeling: by term, whether it is worth finding when misspelled.

    ``ids[offsets[i]:offsets[i + 1]]`` are the words of key i, and ``term_of`` gives the term that
    an id stands for by itself.
    """

    def __init__(self, keys: Sequence[str], terms: np.ndarray, feeling: np.ndarray, reading: Reading) -> None:
        self._reading, self._feeling = reading, feeling
        self._clitics = Forms.of(reading.language.clitics).hashes()
        self._words, self.offsets = Forms.words(keys)
        spelled = self._words.lengths > 0
        single = (np.diff(self.offsets) == 1) & (terms > 0) & spelled.take(self.offsets[:-1])
        own = self.offsets[:-1][single]
        spelled[own] = False

        # A word that is a term keeps that id, and any word comes before another's variant spelling.
        order = np.append(own, spelled.nonzero()[0])
        spellings = [self._words, *self._variants(keys)]
        hashes = [words.hashes() for words in spellings]
        self._table = HashTable(np.concatenate([each.take(order) for each in hashes]))
        self._words = self._words.take(order)
        self.ids = self._table.get(hashes[0])
        self.term_of = np.zeros(len(order) + 1, dtype=np.intp)
        self.term_of[1 : len(own) + 1] = terms[single]
        self._count = len(order)

        starred = (self._words.codes.take(self._words.ends[: len(own)] - 1) == ord("*")).nonzero()[0]
        starred = starred[list(map(is_stem, self._words.take(starred).strings()))]
        at = order.take(starred)
        stems = [words.between(words.starts[at], words.ends[at] - 1) for words in spellings]
        self._stems = HashTable(np.concatenate([each.hashes() for each in stems]))
        self._stem_ids = np.append(0, np.tile(starred + 1, len(stems)))
        self._longest_stem = max(int(each.lengths.max(initial=0)) for each in stems)
        if self._longest_stem:
            others = np.arange(len(own), len(order), dtype=np.intp)
            self.term_of[others + 1] = self.term_of.take(self._by_stem(self._words.take(others)))
        left_out = self.ids.take(self.offsets[:-1][(terms == LEFT_OUT) & (np.diff(self.offsets) == 1)])
        self.term_of[left_out[left_out > len(own)]] = 0

    def _variants(self, keys: Sequence[str]) -> list[Forms]:
        """The words as they are also typed, such as without their accents."""
        variants = []
        for changes in self._reading.language.spellings:
            text = SEPARATOR.join(keys)
            for letter, typed in changes.items():
                text = text.replace(letter, typed)
            variants.append(Forms.words([text])[0])
        return variants

    @cached_property
    def _typos(self) -> Typos:
        words = self._feeling.take(self.term_of[1:]).nonzero()[0]
        words = words[self._words.codes.take(self._words.ends.take(words) - 1) != ord("*")]
        return Typos(self._words.take(words), words + 1)

    def exact(self, forms: Forms) -> np.ndarray:
        ids = self._table.get(forms.hashes())
        if self._reading.language.spellings:
            variants = (ids > self._count).nonzero()[0]
            ids[variants] = (ids.take(variants) - 1) % self._count + 1
        return ids

    def nearest(self, pieces: Pieces, exact: np.ndarray) -> np.ndarray:
        """The ids, with each unknown piece read as a plainer spelling, a stem or a typo where it can be."""
        unknown = ((exact == 0) & (pieces.kinds <= SYMBOL)).nonzero()[0]
        if not len(unknown):
            return exact
        ids = exact.copy()
        ids[unknown] = self._respelled(pieces.forms.take(unknown), pieces.kinds.take(unknown) == SYMBOL)
        unknown = unknown[(ids.take(unknown) == 0) & (pieces.kinds.take(unknown) == WORD)]
        if self._longest_stem:
            ids[unknown] = self._by_stem(pieces.forms.take(unknown))
        if self._reading.tidy:
            unknown = unknown[(ids.take(unknown) == 0) & ~pieces.capitalised.take(unknown)]
            if len(unknown):
                ids[unknown] = self._typos.find(pieces.forms.take(unknown))
        return ids

    def _respelled(self, forms: Forms, symbols: np.ndarray) -> np.ndarray:
        found = np.zeros(len(symbols), dtype=np.intp)
        positions, owners = forms.characters()
        codes = forms.codes.take(positions)
        stretched = (codes[2:] == codes[1:-1]) & (codes[2:] == codes[:-2]) & (codes[2:] > ord("9"))
        unusual = symbols & (forms.lengths > 1)
        unusual[owners[2:][stretched]] = True
        apostrophes = (codes == ord("'")).nonzero()[0]
        if len(apostrophes):
            apostrophes = apostrophes[~symbols.take(owners.take(apostrophes))]
            which, at = owners.take(apostrophes), positions.take(apostrophes)
            found[which] = self._beside_apostrophe(forms.take(which), at)  # a word's last one wins
            unusual[which] = False
        if unusual.any():
            strings = forms.take(unusual.nonzero()[0]).strings()
            options = [(form, option) for form in set(strings) for option in plainer(form)]
            ids = self.exact(Forms.of([option for _, option in options])).tolist()
            best = {form: id_ for (form, _), id_ in zip(options[::-1], ids[::-1], strict=True) if id_}
            found[unusual] = [best.get(form, 0) for form in strings]
        return found

    def _beside_apostrophe(self, forms: Forms, at: np.ndarray) -> np.ndarray:
        """ "mother's" is "mother". In a language with no such clitics, "l'amore" is "amore"."""
        ending = forms.between(at + 1, forms.ends)
        if not len(self._clitics):
            return self.exact(ending)
        is_clitic = (ending.hashes()[:, None] == self._clitics).any(axis=1)
        return self.exact(forms.between(forms.starts, at)) * is_clitic

    def _by_stem(self, forms: Forms) -> np.ndarray:
        """The id of the longest stem that opens each form."""
        opening = forms.between(forms.starts, np.minimum(forms.ends, forms.starts + self._longest_stem))
        positions, owners = opening.characters()
        ids = self._stems.get(forms.between(forms.starts.take(owners), positions + 1).hashes())
        found, hits = np.zeros(len(forms.starts), dtype=np.intp), ids.nonzero()[0]
        found[owners.take(hits)] = self._stem_ids.take(ids.take(hits))
        return found
