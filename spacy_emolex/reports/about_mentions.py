"""Score the words around each mention in a stream of documents, keeping a few numbers for each."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..base.arrays import reduce_segments
from ..base.batches import batched_by_size
from ..base.progress import progress_bar
from ..scoring.mentions import Surroundings
from ..scoring.scorer import BATCH_CHARS, Scorer
from ..text.sentences import passages, sentence_spans
from .about_names import Mention
from .documents import Document
from .measures import Measures

SENTENCES = 3  # for each name
_PASSAGE_CHARS = 10_000  # a model's memory grows with a text's length
_MENTIONS_AT_ONCE = 2_000
_QUOTED_CHARS = 200  # on each side of a mention

Finder = Callable[[Sequence[str]], Iterable[Mention]]


class Scores(NamedTuple):
    """One row a mention. entries, parts: of the term that gives most to the lead measure."""

    documents: np.ndarray
    groups: np.ndarray
    names: np.ndarray
    values: np.ndarray
    entries: np.ndarray
    parts: np.ndarray


class Quote(NamedTuple):
    """A mention with some text on each side, of which the sentence is cut out only if it is shown."""

    strength: float
    text: str
    at: int
    source: str
    value: float


class _Passage(NamedTuple):
    text: str
    number: int
    document: Document


class Mentions:
    """numbers: of each name. spellings, kinds: each name's mentions, by their text and by their label.

    quotes: for each name, group and sign, the mentions that pull hardest that way, as a heap.
    """

    def __init__(self, scorer: Scorer, measures: Measures) -> None:
        self._scorer, self._measures = scorer, measures
        self.numbers: dict[str, int] = {}
        self.spellings: dict[str, Counter[str]] = defaultdict(Counter)
        self.kinds = Counter[tuple[str, str]]()
        self.quotes: dict[tuple[str, int, bool], list[Quote]] = defaultdict(list)
        self.scores: list[Scores] = []

    def read(self, documents: Iterable[Document], find: Finder, progress: bool) -> None:
        parts = (
            _Passage(text, n, d) for n, d in enumerate(documents) for text in passages(d.text, _PASSAGE_CHARS)
        )
        with progress_bar("Reading", "texts", show=progress) as bar:
            for batch in batched_by_size(parts, BATCH_CHARS // 2, lambda passage: len(passage.text)):
                self.scores += self._score(batch, list(find([passage.text for passage in batch])))
                bar.update(len(batch))

    def _score(self, batch: list[_Passage], mentions: list[Mention]) -> Iterator[Scores]:
        if not mentions:
            return
        wanted, texts = np.unique([mention.text for mention in mentions], return_inverse=True)
        found = self._scorer.matcher.match_texts([batch[i].text for i in wanted])
        surroundings, measures, lead = (
            Surroundings(self._scorer.score_found(found)),
            self._measures,
            self._measures.lead,
        )
        for first in range(0, len(mentions), _MENTIONS_AT_ONCE):
            some = slice(first, first + _MENTIONS_AT_ONCE)
            _, starts, ends, names, _ = zip(*mentions[some], strict=True)
            around = surroundings.of(texts[some], starts, ends)
            values = measures.values(around.scored)
            # The rule's numerator: it is large when strong words stand close by.
            pulls = reduce_segments(np.add, measures.weighted(around.scored)[0], around.scored.offsets)
            for mention, pull, value in zip(
                mentions[some], pulls[:, lead].tolist(), values[:, lead].tolist(), strict=True
            ):
                self._note(mention, batch[mention.text], pull, value)
            owners = [batch[mention.text] for mention in mentions[some]]
            yield Scores(
                np.array([passage.number for passage in owners], dtype=np.int64),
                np.array([passage.document.group for passage in owners], dtype=np.int64),
                np.array(
                    [self.numbers.setdefault(name, len(self.numbers)) for name in names], dtype=np.int64
                ),
                values,
                *(
                    part[:, lead].copy()
                    for part in measures.leaders(around.scored, found.entries.take(around.pieces))
                ),
            )

    def _note(self, mention: Mention, passage: _Passage, pull: float, value: float) -> None:
        text, document = passage.text, passage.document
        self.spellings[mention.name][" ".join(text[mention.start : mention.end].split())] += 1
        self.kinds[mention.name, mention.kind] += 1
        quotes = self.quotes[mention.name, document.group, pull > 0]
        # A repeated text pulls exactly as hard as it did before, and is quoted once.
        if (
            pull
            and (len(quotes) < SENTENCES or abs(pull) > quotes[0].strength)
            and all(q.strength != abs(pull) for q in quotes)
        ):
            start, end = max(mention.start - _QUOTED_CHARS, 0), mention.end + _QUOTED_CHARS
            excerpt = "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
            quote = Quote(
                abs(pull),
                excerpt,
                mention.start - start + (start > 0),
                document.table.where(document.line),
                value,
            )
            (heapq.heappush if len(quotes) < SENTENCES else heapq.heapreplace)(quotes, quote)

    def sentence(self, quote: Quote) -> str:
        spans = sentence_spans(quote.text, self._scorer.legend.language)
        start, end = next((span for span in spans if span[1] > quote.at), (0, len(quote.text)))
        sentence = " ".join(quote.text[start:end].split())
        return re.sub(r"^…\S{0,20} | \S{0,20}…$", "…", sentence)  # no half of a word
