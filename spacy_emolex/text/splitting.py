"""Cut a chunk of text into pieces, each with the form under which a lexicon knows it.

The splitter reads characters, not a pipeline's tokens, so every tokenizer gives the same
scores. A chunk's pieces cover all its characters, in order; that is how results find their
tokens again.
"""

import unicodedata
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import product

import regex

from ..lexicon.card import Reading
from .emoticons import CODES, EMOJI, FACE, LINK, WEIBO_TAG, YAHOO_CODES, YAHOO_NAMES, plain_code, plain_emoji
from .languages import word_lists
from .pipelines import load_segmenter

# What a piece is. These bits are saved inside Docs: never renumber them.
WORD = 1
SYMBOL = 2  # an emoticon or emoji
MARK = 4  # "!" or "?"
STOP = 8  # ends a clause
NEGATOR = 16

Piece = tuple[str, int, int]  # form, length in characters, flags

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー]"
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}\u00AD]--{_UNSPACED}--[\uFE0E\uFE0F\u20E3]]"
_WORD = rf"{_LETTER}{{1,200}}(?:(?:['’‘ʼ`´]|(?<=\d)[.,:](?=\d)){_LETTER}{{1,200}}){{0,8}}"
_PIECE = regex.compile(
    rf"(?P<link>{LINK})|(?P<face>{FACE})|(?P<emoji>{EMOJI})|(?P<tag>{WEIBO_TAG})"
    rf"|(?P<hashtag>#{_LETTER}{{1,200}})|(?P<word>{_WORD}(?:[-_](?={_LETTER}))?)"
    rf"|(?P<unspaced>{_UNSPACED}{{1,1000}})|(?P<mark>[!?！？]{{1,200}})|(?P<other>\.{{1,200}}|.)",
    regex.V1 | regex.DOTALL,
)
_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
_STRETCH = regex.compile(r"(\p{L})\1{2,}")
HAS_UNSPACED = regex.compile(_UNSPACED).search
_STOPS = frozenset(".,;:()[]{}-–—…|。，；：、（）")
_PLAIN = str.maketrans(dict.fromkeys("’‘ʼ`´", "'") | {"\u00ad": ""})


def fold(word: str) -> str:
    """One spelling for all letter cases, apostrophes and Unicode compositions."""
    if word.isascii():
        return word.lower().replace("`", "'")
    return unicodedata.normalize("NFKC", word.translate(_PLAIN)).lower().replace(" ", "")


class Splitter:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        lists = word_lists(reading.lang)
        self._clitics = lists.clitics
        self._flags = dict.fromkeys(lists.clause_words, WORD | STOP)
        self._flags.update(dict.fromkeys(lists.negators, WORD | NEGATOR))

    @cached_property
    def _segment(self) -> Callable[[str], list[str]]:
        return load_segmenter(self.reading.segmenter)

    def split(self, chunk: str) -> list[Piece]:
        """The pieces of a string that holds no white space."""
        if chunk.isalpha() and chunk.isascii() and len(chunk) <= 200 and chunk not in CODES:
            form = chunk.lower()  # most chunks are a bare word
            return [(form, len(form), self._flags.get(form, WORD))]
        pieces: list[Piece] = []
        for match in _PIECE.finditer(chunk):
            kind, text = match.lastgroup, match[0]
            if kind == "word":
                # A joining hyphen goes with its word, so "fed-up" reads as "fed up".
                pieces.append(self._word(fold(text.rstrip("-_")), len(text)))
            elif kind == "other":
                pieces.append((text[0], len(text), STOP if text[0] in _STOPS else 0))
            elif kind == "mark":
                pieces.append(("".join(sorted(set(fold(text)))), len(text), MARK | STOP))
            elif kind == "unspaced":
                pieces.extend(self._word(word, len(word)) for word in self._segment(text))
            elif kind == "hashtag":
                pieces.extend(self._word(fold(part.lstrip("#")), len(part)) for part in _HUMP.split(text))
            elif kind == "link":
                pieces.append((text, len(text), 0))
            else:
                form = plain_code(text) if kind == "face" else plain_emoji(text)
                pieces.append((form, len(text), SYMBOL | STOP))
        return pieces

    def _word(self, form: str, length: int) -> Piece:
        return form, length, self._flags.get(form, WORD)

    def key(self, term: str) -> str:
        """A lexicon's term as the forms that text must have to match it, joined by spaces."""
        term = term.strip()
        if self.reading.terms != "token":
            return " ".join(map(fold, term.replace("_", " ").split()))
        if term.endswith("*") and term[-2:-1].isalnum():
            return self.key(term[:-1]) + "*"
        forms = []
        for chunk in term.split():
            if self.reading.segmenter != "char" and all(map(HAS_UNSPACED, chunk)):
                forms.append(chunk)  # already one word of that segmenter
            else:
                forms.extend(form for form, _, _ in self.split(chunk))
        return " ".join(forms)

    def keys(self, terms: list[str]) -> list[str]:
        """``key`` for a whole lexicon, skipping the terms that are plainly their own."""
        key = self.key
        return [
            term if term.isascii() and term.isalpha() and term.islower() and len(term) <= 200 else key(term)
            for term in terms
        ]

    def respellings(self, form: str) -> Iterator[str]:
        """What to look up, in order, when a lexicon lacks the form itself."""
        if form in YAHOO_NAMES:
            yield YAHOO_CODES[YAHOO_NAMES[form]]
        elif "\u200d" in form:
            yield form.partition("\u200d")[0]
        elif "'" in form[1:-1]:
            stem, _, ending = form.rpartition("'")
            if ending in self._clitics:
                yield stem
            elif not self._clitics:  # elision, as in "l'amore"
                yield ending
        elif len(form) > 2 and _STRETCH.search(form):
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
