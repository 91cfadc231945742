"""Pieces for lemma and lemma#PoS lexicons: one a token, from a tagger's annotations."""

import re
import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..base import limits
from ..base.arrays import offsets_of, reduce_segments
from ..base.errors import EmolexError
from . import pieces as p
from .alphabet import fold
from .forms import Forms
from .pieces import Pieces
from .pipelines import load_tagger
from .reading import Reading
from .sentences import passages
from .splitting import Splitter

if TYPE_CHECKING:
    from spacy.tokens import Doc

_PARAGRAPH = re.compile(r"\n\r?\n")
_WORDNET_TAGS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_PASSAGE_CHARS = 100_000  # a tagger's memory grows with the Doc
# Taggers are shared, and leaving one thread's memory zone frees the strings of another's.
_tagging = threading.Lock()

Token = tuple[str, str, str]  # its text, lemma and part of speech
_END: Token = ("", "", "")


class LemmaReader:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._splitter = Splitter(replace(reading.by_token(), segmenter="char"))

    def read_docs(self, docs: Iterable["Doc"]) -> Pieces:
        return self._pieces([self._tokens(doc, 0) for doc in docs])

    def read_texts(self, texts: Sequence[str]) -> Pieces:
        limits.check_text(max(map(len, texts), default=0))
        tokens: list[list[tuple[int, Token]]] = [[] for _ in texts]
        read = [0] * len(texts)
        parts = (
            (part.encode("utf-8", "replace").decode(), i)
            for i, text in enumerate(texts)
            for part in passages(text, _PASSAGE_CHARS)
        )
        with _tagging, (nlp := load_tagger(self.reading)).memory_zone():
            for doc, i in nlp.pipe(parts, as_tuples=True, batch_size=64):
                tokens[i] += self._tokens(doc, read[i])
                read[i] += len(doc.text)
        return self._pieces(tokens)

    def _tokens(self, doc: "Doc", start: int) -> list[tuple[int, Token]]:
        """Each token that is not mere white space, after its offset."""
        needs = {"LEMMA": "lemmas"} | ({"POS": "parts of speech"} if self.reading.terms == "lemmapos" else {})
        missing = [name for attribute, name in needs.items() if not doc.has_annotation(attribute)]
        if missing:
            raise EmolexError(
                f"this lexicon's terms are {self.reading.terms}, "
                f"but the Doc has no {' and no '.join(missing)}. "
                "Put emolex after a tagger and a lemmatizer, as in en_core_web_sm."
            )
        rows = doc.to_array(["IDX", "ORTH", "LEMMA", "POS"])
        spelled = {key: doc.vocab.strings[key] for key in np.unique(rows[:, 1:]).tolist()}
        return [
            (start + at, (spelled[orth], spelled[lemma], spelled[pos]))
            for at, orth, lemma, pos in rows.tolist()
            if not spelled[orth].isspace() or _PARAGRAPH.search(spelled[orth])
        ]

    def _pieces(self, texts: list[list[tuple[int, Token]]]) -> Pieces:
        numbers = {_END: 0}
        places = [
            (at, numbers.setdefault(token, len(numbers)))
            for tokens in texts
            for at, token in [*tokens, (tokens[-1][0] + len(tokens[-1][1][0]) if tokens else 0, _END)]
        ]
        starts, which = np.array(places, dtype=np.intp).reshape(-1, 2).T
        words = [text for text, _, _ in numbers]
        own = self._splitter.read_texts(words)
        kinds, written = (
            own.kinds[own.offsets[:-1]],
            own.forms.take(own.offsets[:-1]).joined(ord(" ")).split(" "),
        )
        has_word = reduce_segments(np.add, own.kinds == p.WORD, own.offsets) > 0
        for i in (has_word & (np.diff(own.offsets) > 2)).nonzero()[0].tolist():
            kinds[i], written[i] = p.WORD, ""
        kinds[[word == "-" for word in words]] = p.OTHER  # as a token of its own, it mostly joins two words
        forms = [
            self._term(form if kind == p.SYMBOL else fold("".join((lemma or text).split())), pos)
            for (text, lemma, pos), kind, form in zip(numbers, kinds.tolist(), written, strict=False)
        ]
        return Pieces(
            Forms.of(forms).take(which),
            kinds.take(which),
            starts,
            starts + np.array([len(word) or 1 for word in words], dtype=np.intp).take(which),
            own.capitalised[own.offsets[:-1]].take(which),
            offsets_of([len(tokens) + 1 for tokens in texts]),
            Forms.of(written).take(which),
        )

    def _term(self, form: str, pos: str) -> str:
        if self.reading.terms == "lemma":
            return form
        return f"{form}#{_WORDNET_TAGS[pos]}" if pos in _WORDNET_TAGS else ""


def reader_for(reading: Reading) -> Splitter | LemmaReader:
    return Splitter(reading) if reading.terms == "token" else LemmaReader(reading)
