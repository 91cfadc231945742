"""Texts as one flat array of units, which is what matching and counting work on.

A unit is a piece of text as two uint32: the id of its form, and ``length << 12 | flags``.
Each text ends with a ``BREAK`` unit, so that nothing reaches from one text into the next.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from struct import Struct
from typing import NamedTuple

import numpy as np
from spacy.attrs import LEMMA, ORTH, POS
from spacy.parts_of_speech import ADJ, ADV, NOUN, PROPN, VERB
from spacy.tokens import Doc

from ..base import limits
from ..base.errors import EmolexError
from ..lexicon.card import Reading
from .pipelines import load_tagger
from .sentences import passages
from .splitting import STOP, SYMBOL, WORD, Splitter, fold

LENGTH_SHIFT = 12
_pack = Struct("<II").pack
BREAK = _pack(0, STOP)
CACHE_SIZE = 300_000
_CACHED_CHARS = 40

_PARAGRAPH = re.compile(r"\n\r?\n")
_WORDNET_TAGS = {NOUN: "n", PROPN: "n", VERB: "v", ADJ: "a", ADV: "r"}


class Units(NamedTuple):
    """Text i is ``offsets[i]:offsets[i + 1]`` of ``ids`` and ``meta``."""

    ids: np.ndarray
    meta: np.ndarray
    offsets: np.ndarray

    @classmethod
    def unpack(cls, texts: list[bytes]) -> "Units":
        pairs = np.frombuffer(BREAK.join([*texts, b""]), dtype="<u4")
        offsets = np.cumsum([0, *[len(text) // 8 + 1 for text in texts]])
        return cls(pairs[0::2].astype(np.intp), pairs[1::2].copy(), offsets)


def visible_length(text: str) -> int:
    """The characters that units cover: all but white space."""
    return len("".join(text.split()))


class TextReader(dict[str, bytes]):
    """Reads token terms. It is its own bounded cache, from chunk to packed units.

    identify: gives the id of a form, given its flags; 0 for one of no interest.
    """

    def __init__(self, reading: Reading, identify: Callable[[str, int], int]) -> None:
        self.reading = reading
        self.splitter = Splitter(reading)
        self.identify = identify

    def __missing__(self, chunk: str) -> bytes:
        head = chunk.rstrip('.,!?"”')
        if len(head) < len(chunk) and head[-1:].isalpha():
            # No piece runs from a letter into closing punctuation, and both halves are likely known.
            units = self[head] + self[chunk[len(head) :]]
        else:
            packed = []
            for form, length, flags in self.splitter.split(chunk):
                packed.append(_pack(self.identify(form, flags), length << LENGTH_SHIFT | flags))
            units = b"".join(packed)
        if len(chunk) <= _CACHED_CHARS:
            if len(self) >= CACHE_SIZE:
                self.clear()
            self[chunk] = units
        return units

    def pack(self, text: str) -> bytes:
        if "\n\n" in text or "\n\r\n" in text:
            lookup = self.__getitem__
            return BREAK.join([b"".join(map(lookup, part.split())) for part in _PARAGRAPH.split(text)])
        return b"".join(map(self.__getitem__, text.split()))

    def read_texts(self, texts: Sequence[str]) -> Units:
        limits.check_text(max(map(len, texts), default=0))
        return Units.unpack(list(map(self.pack, texts)))


class LemmaReader:
    """Reads lemma and lemma#PoS terms, one unit a token, from a tagger's annotations."""

    def __init__(self, reading: Reading, identify: Callable[[str, int], int]) -> None:
        self.reading = reading
        self.splitter = Splitter(Reading(reading.lang))
        self.identify = identify
        self._cache: dict[tuple[int, ...], bytes] = {}

    def read_docs(self, docs: Iterable[Doc]) -> Units:
        return Units.unpack([self._pack(doc) for doc in docs])

    def read_texts(self, texts: Sequence[str]) -> Units:
        limits.check_text(max(map(len, texts), default=0))
        nlp = load_tagger(self.reading)
        packed: list[list[bytes]] = [[] for _ in texts]
        parts = (
            (part.encode("utf-8", "replace").decode(), i)
            for i, text in enumerate(texts)
            for part in passages(text, 100_000)  # a tagger's memory grows with the Doc
        )
        with nlp.memory_zone():
            for doc, i in nlp.pipe(parts, as_tuples=True, batch_size=64):
                packed[i].append(self._pack(doc))
        return Units.unpack([b"".join(parts) for parts in packed])

    def _pack(self, doc: Doc) -> bytes:
        needs = {"LEMMA": "lemmas"} | ({"POS": "parts of speech"} if self.reading.terms == "lemmapos" else {})
        missing = [name for attribute, name in needs.items() if not doc.has_annotation(attribute)]
        if missing:
            raise EmolexError(
                f"this lexicon's terms are {self.reading.terms}, "
                f"but the Doc has no {' and no '.join(missing)}. "
                "Put emolex after a tagger and a lemmatizer, as in en_core_web_sm."
            )
        cache = self._cache
        if len(cache) >= CACHE_SIZE:
            cache.clear()
        tokens = list(map(tuple, doc.to_array([ORTH, LEMMA, POS]).tolist()))
        for token in tokens:
            if token not in cache:
                cache[token] = self._unit(doc.vocab.strings[token[0]], doc.vocab.strings[token[1]], token[2])
        return b"".join(map(cache.__getitem__, tokens))

    def _unit(self, text: str, lemma: str, pos: int) -> bytes:
        pieces = [piece for chunk in text.split() for piece in self.splitter.split(chunk)]
        if not pieces:
            return BREAK if _PARAGRAPH.search(text) else b""
        flags = pieces[0][2]
        if len(pieces) > 1 and any(piece[2] & WORD for piece in pieces):
            flags = WORD
        elif text == "-":
            flags = 0  # as a token of its own, it mostly joins two words
        form = pieces[0][0] if flags & SYMBOL else fold("".join((lemma or text).split()))
        if self.reading.terms == "lemmapos":
            form = f"{form}#{_WORDNET_TAGS[pos]}" if pos in _WORDNET_TAGS else ""  # type: ignore[index]
        length = visible_length(text)
        if length >> (32 - LENGTH_SHIFT):
            raise EmolexError(f"a token of {length:,} characters is too long to be a word")
        return _pack(self.identify(form, flags) if form else 0, length << LENGTH_SHIFT | flags)


def make_reader(reading: Reading, identify: Callable[[str, int], int]) -> TextReader | LemmaReader:
    return (TextReader if reading.terms == "token" else LemmaReader)(reading, identify)
