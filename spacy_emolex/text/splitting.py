"""Cut texts into pieces, a whole batch at a time.

The splitter reads characters, not a pipeline's tokens, so every tokenizer gives the same scores.
It classes every character by table, and then decides which ones continue the piece before them.
"""

import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..base import limits
from ..base.arrays import offsets_of, ranges, unique
from . import alphabet as a
from . import pieces as p
from .docs import characters_of
from .forms import SEPARATOR, Forms, decode, join
from .markup import as_shown
from .pieces import Pieces
from .pipelines import load_segmenter
from .reading import Reading
from .sentences import WRAPPED
from .specials import Specials, find_specials

if TYPE_CHECKING:
    from spacy.tokens import Doc

_KINDS = np.full(a.CLASSES, p.OTHER, dtype=np.uint8)  # by the class of a piece's first character
_KINDS[a.SMALL : a.UNSPACED + 1] = p.WORD
_KINDS[[a.EMOJI, a.MARK, a.HYPHEN, a.PAUSE]] = p.SYMBOL, p.MARK, p.PAUSE, p.PAUSE
_KINDS[[a.FULL_STOP, a.BREAK, a.END]] = p.FULL_STOP, p.BREAK, p.END
_LONGEST_WORD = 200  # letters; more make several pieces
_LONGEST_RUN = 1000  # characters that a segmenter is given at once


def _is_letter(classes: np.ndarray) -> np.ndarray:
    return classes - np.uint8(1) < a.LAST_LETTER  # a space wraps round to 255


def _is_capital(classes: np.ndarray) -> np.ndarray:
    return (classes == a.CAPITAL) | (classes == a.CAPITAL_D)


class _Characters:
    """A batch's characters, which the steps of the splitter mark up.

    notable: the positions of those that are neither plain letters nor spaces.
    glued: whether each continues the piece before it.
    """

    def __init__(self, codes: np.ndarray, alphabet: a.Alphabet) -> None:
        self.codes = codes
        self.classes, self.folded = alphabet.read(codes)
        self.notable = (self.classes >= a.ODD_LETTER).nonzero()[0]
        self.glued = np.zeros(len(codes) + 1, dtype=bool)
        self.after_hashtags = self.notable[:0]

    def set_apart(self, specials: Specials) -> np.ndarray:
        """Make each special one piece. A hashtag is words; gives the positions where they start."""
        starts, ends, kinds, _ = specials
        tags, classes = kinds == "hashtag", self.classes
        inner = ranges(starts[~tags] + 1, (ends - starts - 1)[~tags])
        classes[inner], self.glued[inner] = a.INSIDE, True
        classes[starts] = np.select([tags, kinds == "link"], [a.SPACE, a.OTHER], a.EMOJI)
        # What would join two words does not join a hashtag to the next.
        after = ends[tags]
        classes[after[classes[after] == a.HYPHEN]] = a.PAUSE
        self.after_hashtags = after
        classes[after[(classes[after] == a.APOSTROPHE) | (classes[after] == a.UNDERSCORE)]] = a.OTHER
        letters = ranges(starts[tags] + 1, (ends - starts - 1)[tags])
        return letters[_is_capital(classes[letters]) & (classes[letters - 1] == a.SMALL)]

    def glue_words(self, elision: bool) -> None:
        classes, glued, at = self.classes, self.glued, self.notable
        letters = _is_letter(classes)
        glued[1:-1] |= letters[1:] & letters[:-1]
        own, codes = classes.take(at), self.codes.take(at)
        before, after = classes.take(at - 1), classes.take(at + 1)
        between = _is_letter(before) & _is_letter(after)
        apostrophes = between & (own == a.APOSTROPHE)
        # "fed-up" reads as "fed up", and where a language elides, "l'amour" as "l amour".
        gaps = between & ((own == a.HYPHEN) | (own == a.UNDERSCORE))
        classes[at[gaps | apostrophes if elision else gaps]] = a.SPACE
        in_number = (before == a.DIGIT) & (after == a.DIGIT) & (own != a.INSIDE)
        in_number &= (codes == ord(".")) | (codes == ord(",")) | (codes == ord(":"))
        if len(self.after_hashtags):
            in_number &= ~np.isin(at, self.after_hashtags)
        joints = at[in_number if elision else in_number | apostrophes]
        glued[joints] = glued[joints + 1] = True
        # "..." and "!!!" are one piece each, spelled "." and "!".
        dots = (own == a.FULL_STOP) & (codes == ord(".")) & (self.codes.take(at - 1) == ord("."))
        repeats = at[(before == own) & (dots | (own == a.MARK))]
        if len(repeats):
            self._join_repeats(repeats)

    def _join_repeats(self, repeats: np.ndarray) -> None:
        """A run that mixes the two marks is spelled "!?"."""
        folded = self.folded
        firsts = repeats[np.append(True, np.diff(repeats) > 1)] - 1
        changes = repeats[folded.take(repeats) != folded.take(repeats - 1)]
        mixed = firsts.take(firsts.searchsorted(changes) - 1)
        self.glued[repeats], folded[repeats] = True, 0
        folded[mixed], folded[mixed + 1] = ord("!"), ord("?")

    def glue_segments(self, segmenter: str, terms: bool) -> None:
        """Cut unspaced scripts into words. A term that is one run of them is one word already."""
        unspaced = self.classes == a.UNSPACED
        edges = np.diff(unspaced, prepend=False).nonzero()[0]
        self.glued[:-1] |= unspaced
        text, cuts = decode(self.codes), []
        for start, end in edges.reshape(-1, 2).tolist():
            if terms and text[start - 1].isspace() and text[end].isspace():
                cuts.append(start)
                continue
            for at in range(start, end, _LONGEST_RUN):
                words = load_segmenter(segmenter)(text[at : min(at + _LONGEST_RUN, end)])
                cuts += (at + offsets_of(list(map(len, words)))[:-1]).tolist()
        self.glued[cuts] = False

    def mark_breaks(self, ends: np.ndarray, tidy: bool) -> None:
        """A blank line is a piece, as is each text's end. Any other line end is white space."""
        classes = self.classes
        classes[ends] = a.END
        lines = self.notable[classes.take(self.notable) == a.NEWLINE]
        if not len(lines):
            return
        classes[lines] = a.SPACE
        if tidy:
            blank = np.maximum.reduceat(classes, lines) == a.SPACE
            # So is the end of a line that its writer, and not an editor, broke before a capital.
            opened = np.maximum(np.append(-1, lines[:-1]), np.append(-1, ends).take(ends.searchsorted(lines)))
            unwrapped = (lines - opened <= WRAPPED.start) | (lines - opened > WRAPPED.stop)
            blank |= unwrapped & _is_capital(classes.take(lines + 1))
        else:
            following = lines + 1 + (self.codes.take(lines + 1) == ord("\r"))
            blank = self.codes.take(following) == ord("\n")
        classes[lines[blank]] = a.BREAK

    def bounds(self) -> tuple[np.ndarray, np.ndarray]:
        visible = self.classes != a.SPACE
        starts, ends = (visible > self.glued[:-1]).nonzero()[0], (visible > self.glued[1:]).nonzero()[0] + 1
        long = (ends - starts > _LONGEST_WORD).nonzero()[0]
        if len(long) and len(long := long[_is_letter(self.classes.take(starts.take(long)))]):
            for start, end in zip(starts[long], ends[long], strict=True):
                self.glued[start:end:_LONGEST_WORD] = False
            return self.bounds()
        return starts, ends


class Splitter:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.alphabet = a.alphabet_of(reading.language, reading.tidy)

    def read_texts(self, texts: Sequence[str]) -> Pieces:
        limits.check_text(max(map(len, texts), default=0))
        return self._cut(*join(texts or [""]))

    def read_docs(self, docs: Sequence["Doc"]) -> Pieces:
        return self._cut(*characters_of(docs))

    def _cut(self, codes: np.ndarray, texts: np.ndarray, *, terms: bool = False) -> Pieces:
        """texts: their offsets in ``codes``, where each ends with a separator."""
        reading = self.reading
        characters, origins, text_ends = _Characters(codes, self.alphabet), None, texts[1:] - 1
        if reading.tidy and (shown := as_shown(codes, characters.classes, characters.notable)):
            characters, origins = _Characters(shown[0], self.alphabet), shown[1]
            text_ends = origins.searchsorted(text_ends)
        specials = find_specials(characters.codes, characters.classes, characters.notable)
        humps = characters.set_apart(specials) if specials else None
        characters.glue_words(reading.language.elision)
        if humps is not None:
            characters.glued[humps] = False
        if reading.segmenter != "char":
            characters.glue_segments(reading.segmenter, terms)
        characters.mark_breaks(text_ends, reading.tidy)

        starts, ends = characters.bounds()
        forms = self._forms(characters, starts, ends, specials)
        firsts = characters.classes.take(starts)
        capitalised = _is_capital(firsts) & (characters.classes.take(starts + 1, mode="clip") == a.SMALL)
        offsets = np.append(0, starts.searchsorted(text_ends) + 1)
        if origins is not None:
            starts, ends = origins.take(starts), origins.take(ends - 1) + 1
        own_start = texts[:-1].repeat(offsets[1:] - offsets[:-1])
        return Pieces(forms, _KINDS.take(firsts), starts - own_start, ends - own_start, capitalised, offsets)

    def _forms(
        self, characters: _Characters, starts: np.ndarray, ends: np.ndarray, specials: Specials | None
    ) -> Forms:
        """Most forms are their characters, folded one by one. The rest are spelled out after those."""
        odd = characters.notable[characters.classes.take(characters.notable) == a.ODD_LETTER]
        if specials is None and not len(odd):
            return Forms.at(characters.folded, starts, ends)
        at = unique(starts.searchsorted(odd, side="right") - 1)
        written = Forms(characters.codes, starts[at], ends[at], np.empty(0)).strings()
        spelled = list(map(self.alphabet.fold, written))
        if specials:
            chosen = ((specials.kinds != "link") & (specials.kinds != "hashtag")).nonzero()[0]
            at = np.append(at, starts.searchsorted(specials.starts[chosen]))
            spelled += specials.forms(chosen)
        codes, offsets = join(spelled)
        starts, ends, size = starts.copy(), ends.copy(), len(characters.folded)
        starts[at], ends[at] = size + offsets[:-1], size + offsets[1:] - 1
        return Forms.at(np.concatenate([characters.folded, codes]), starts, ends)

    def keys(self, terms: Sequence[str]) -> list[str]:
        """A lexicon's terms as the forms that text must have to match them, joined by spaces."""
        if self.reading.terms != "token":
            return [" ".join(map(a.fold, term.replace("_", " ").split())) for term in terms]
        if not terms:
            return []
        pieces = self._cut(*join(terms), terms=True)
        kept = (pieces.kinds != p.BREAK).nonzero()[0]
        closes = pieces.kinds.take(kept) == p.END
        # An end is spelled as the separator. No space follows it, or stands before it.
        gaps = np.where(closes | np.append(closes[1:], True), 0, ord(" "))
        keys = pieces.forms.take(kept).joined(gaps).split(SEPARATOR)[:-1]
        for i in [i for i, key in enumerate(keys) if key.endswith(" *")]:
            if is_stem(terms[i].strip()):
                keys[i] = keys[i][:-2] + "*"
        return keys


def is_stem(term: str) -> bool:
    """Whether a term, such as "happ*", stands for every word that starts so."""
    return term.endswith("*") and unicodedata.category(term[-2:][0])[0] in "LMN"
