"""Find named entities or noun phrases with a spaCy pipeline, and merge the plain variants of a name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from ..base.errors import EmolexError
from .about_names import Mention, folded, words_of

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_PEOPLE = ("PERSON", "PER")
_NOT_FOR_NOUNS = ("parser", "ner", "senter", "emolex")
_NOT_FOR_ENTITIES = ("tagger", "morphologizer", "attribute_ruler", "lemmatizer", "parser", "senter", "emolex")
# What an entity may bring along: quotation marks, an article, a possessive.
_CORE = re.compile(r"(?is)[\s\"'“‘«@#_]*(?:the\s+)?(.*?)(?:['’]s)?[\s\"'”’»,:;!?_—–-]*")
_LINE_BREAK = re.compile(r"(?<![\r\n])\r?\n(?![\r\n])")
_LONGEST_ENTITY = 100  # characters
_RIVAL = 0.5  # of a full name's mentions: a second one with more leaves the short name in doubt
_PERSONAL = 0.2  # of a name's mentions; models often take a surname for a firm


def load_model(model: "str | Language | None", lang: str) -> "Language":
    import spacy

    if not isinstance(model, str | None):
        return model
    name = model or f"{lang}_core_{'web' if lang in ('en', 'zh') else 'news'}_sm"
    try:
        return spacy.load(name)
    except OSError as error:
        raise EmolexError(
            f"--entities and --nouns need a spaCy pipeline, and {name!r} was not found. Install it with "
            f"`python -m spacy download {name}`, name another with --model, or use --names, which needs none."
        ) from error


class Entities:
    """labels: joined by commas. PERSON also finds PER, as other languages' pipelines call it."""

    def __init__(self, nlp: "Language", labels: str | Sequence[str]) -> None:
        finders = [name for name in nlp.pipe_names if "doc.ents" in nlp.get_pipe_meta(name).assigns]
        finders += [name for name in nlp.pipe_names if getattr(nlp.get_pipe(name), "annotate_ents", False)]
        known = {label.upper() for name in finders for label in nlp.pipe_labels.get(name, ())}
        self._nlp, self._labels = nlp, set[str]()
        for label in labels.split(",") if isinstance(labels, str) else labels:
            alike = {*_PEOPLE} if label.strip().upper() in _PEOPLE else {label.strip().upper()}
            if not alike & known:
                has = ", ".join(sorted(known)) or "none"
                raise EmolexError(f"the pipeline finds no entities called {label!r}; it has {has}")
            self._labels |= alike
        self._unneeded = list(_NOT_FOR_ENTITIES) if finders == ["ner"] else []  # a ruler may need them
        shared: Any = nlp.get_pipe("tok2vec") if nlp.has_pipe("tok2vec") else None
        if self._unneeded and shared and "ner" not in shared.listening_components:
            self._unneeded.append("tok2vec")

    def find(self, texts: Sequence[str]) -> Iterator[Mention]:
        for number, doc in enumerate(_docs(self._nlp, texts, self._unneeded)):
            mentions = list(self._in_doc(number, doc))
            # Beside "Bill Clinton", "Clinton" is he, whoever it is in other texts.
            full = full_names(Counter((mention.name, mention.kind) for mention in mentions), rival=0)
            yield from (m._replace(name=full.get(m.name, m.name)) for m in mentions)

    def _in_doc(self, number: int, doc: "Doc") -> Iterator[Mention]:
        for entity in doc.ents:
            core = _CORE.fullmatch(entity.text[:_LONGEST_ENTITY])
            if core and entity.label_.upper() in self._labels and (name := _plain(core[1])):
                start, end = (entity.start_char + at for at in core.span(1))
                yield Mention(number, start, end, name, entity.label_.upper())


def _docs(nlp: "Language", texts: Sequence[str], unneeded: Sequence[str]) -> Iterator["Doc"]:
    """A model takes a line break for a word and is misled by it, so each becomes a space."""
    unwrapped = (_LINE_BREAK.sub(lambda found: " " * len(found[0]), text) for text in texts)
    return nlp.pipe(unwrapped, disable=unneeded, batch_size=32)


def _plain(name: str) -> str:
    """Alike for "U.S." and "US", and for "Donald J. Trump" and "DONALD TRUMP"."""
    words = [word for word in map(folded, words_of(name.replace(".", ""))) if word[:1].isalnum()]
    initials = len(words) > 2 and len(words[0]) > 1 and len(words[-1]) > 1
    return " ".join(word for word in words if not (initials and len(word) == 1 and word.isascii()))


class Nouns:
    """A run of nouns, such as "noise level". Its adjectives are no part of it, but of its surroundings."""

    def __init__(self, nlp: "Language") -> None:
        self._nlp = nlp

    def find(self, texts: Sequence[str]) -> Iterator[Mention]:
        for number, doc in enumerate(_docs(self._nlp, texts, _NOT_FOR_NOUNS)):
            if len(doc) and not doc.has_annotation("POS"):
                raise EmolexError("--nouns needs a pipeline that tags parts of speech; name one with --model")
            for is_noun, run in groupby(doc, lambda t: t.pos_ in ("NOUN", "PROPN") and t.text[0].isalpha()):
                if is_noun:
                    *others, head = tokens = list(run)
                    name = " ".join(
                        map(folded, [*(token.text for token in others), head.lemma_ or head.text])
                    )
                    yield Mention(number, tokens[0].idx, head.idx + len(head), name)


def full_names(kinds: Counter[tuple[str, str]], rival: float = _RIVAL) -> dict[str, str]:
    """From a person's first or last name alone to the full name, where the texts leave little doubt.

    kinds: the mentions by name and label.
    """
    totals, personal = Counter[str](), Counter[str]()
    for (name, kind), count in kinds.items():
        totals[name] += count
        personal[name] += count * (kind in _PEOPLE)
    people = {name for name in totals if personal[name] >= _PERSONAL * totals[name]}
    candidates: dict[str, Counter[str]] = defaultdict(Counter)
    for name in people:
        if len(words := name.split()) > 1:
            for word in {words[0], words[-1]} & people:
                candidates[word][name] = totals[name]
    found = {}
    for word, own in candidates.items():
        (name, most), *others = own.most_common(2)
        if all(count <= rival * most for _, count in others):
            found[word] = name
    return found
