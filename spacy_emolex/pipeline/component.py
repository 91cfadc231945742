"""The ``emolex`` pipeline component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import srsly
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import raise_error

from ..base.batches import batched_by_size
from ..base.errors import EmolexError, check_choice
from ..base.files import PathLike, atomic_write
from ..lexicon import native
from ..lexicon.card import METHODS
from ..lexicon.loading import default_name
from ..lexicon.placement import Placement, read_placement
from ..lexicon.table import Lexicon
from ..scoring.scorer import Scorer
from .extensions import record_key, register_extensions
from .records import head_of, records_of
from .spans import emotional_spans

ErrorHandler = Callable[[str, Any, list[Doc], Exception], Any]

_BATCH_TOKENS = 120_000
_FILE = "component.msgpack"


class EmotionComponent:
    """Puts a lexicon's emotions on tokens, spans and Docs; docs/component.md lists the settings.

    A text's emotions are the weighted mean of its terms' rows (Staiano and Guerini 2014). Its label
    is the top score, or comes from one of the methods of Yang et al. (2007).

        nlp.add_pipe("emolex")
        nlp("I loved it!")._.emotions
    """

    def __init__(
        self,
        lang: str,
        name: str = "emolex",
        *,
        lexicon: str | None = None,
        method: str | None = None,
        negation: bool = True,
        prefix: str = "",
        exclude: Sequence[str] = (),
        add: Sequence[dict[str, Any]] = (),
        placement: str | None = None,
        spans_key: str | None = None,
        cats: bool = False,
        scorer: Callable | None = None,
    ) -> None:
        if method is not None:
            check_choice("method", method, METHODS)
        self.lang, self.name, self.prefix, self.scorer = lang, name, prefix, scorer
        self.method, self.negation, self.exclude = method, negation, exclude
        self.spans_key, self.cats, self.error_handler = spans_key, cats, raise_error
        # Terms are values rather than keys, since a config file cannot hold a key such as "u.s.".
        if not all(isinstance(row.get("term"), str) for row in add):
            raise EmolexError('each item of `add` needs its term, as in {"term": "yay", "joy": 0.9}')
        self.add = {row["term"]: {key: row[key] for key in row if key != "term"} for row in add}
        self.source = default_name(lang) if lexicon is None else lexicon
        self.placement_source = placement
        self._named_lexicon = lexicon is not None
        register_extensions(prefix, strict=True)
        # Files are read now if they can be. If not, `from_disk` may yet supply their contents,
        # so the error waits for the first use.
        for content in ("_unedited", "_placement"):
            with suppress(EmolexError):
                getattr(self, content)

    @cached_property
    def _unedited(self) -> Lexicon:
        return Lexicon.load(self.source)

    @cached_property
    def _placement(self) -> Placement:
        return read_placement(self.placement_source)

    @cached_property
    def _scorer(self) -> Scorer:
        lexicon = self._unedited.edit(exclude=self.exclude, add=self.add, lang=self.lang)
        return Scorer(
            lexicon, method=self.method, negation=self.negation, lang=self.lang, placement=self._placement
        )

    @cached_property
    def _head(self) -> bytes:
        return head_of(self._scorer)

    @property
    def lexicon(self) -> Lexicon:
        return self._scorer.lexicon

    @property
    def labels(self) -> tuple[str, ...]:
        """The lexicon's emotions; empty while its file has not been read."""
        return tuple(self._unedited.emotions) if "_unedited" in vars(self) else ()

    def initialize(self, get_examples: Callable | None = None, *, nlp: Any = None) -> None:
        """Nothing needs training, but `spacy assemble` should fail on a wrong lexicon."""
        self._scorer  # noqa: B018

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        docs = iter(stream)
        while outer := list(islice(docs, batch_size)):
            small = sum(map(len, outer)) < 1.5 * _BATCH_TOKENS
            for batch in [outer] if small else batched_by_size(outer, _BATCH_TOKENS):
                yield from self._annotated(batch)

    def _annotated(self, docs: list[Doc]) -> list[Doc]:
        """Those that could be scored. The error handler hears of each of the others alone."""
        try:
            self._annotate(docs)
        except Exception as error:
            if len(docs) > 1:
                return [done for doc in docs for done in self._annotated([doc])]
            self.error_handler(self.name, self, docs, error)
            return []
        return docs

    def set_error_handler(self, error_handler: ErrorHandler) -> None:
        self.error_handler = error_handler

    def get_error_handler(self) -> ErrorHandler:
        return self.error_handler

    def _annotate(self, docs: list[Doc]) -> None:
        scored, key = self._scorer.score_docs(docs), record_key(self.prefix)
        for doc, record in zip(docs, records_of(scored, self._head), strict=True):
            doc.user_data[key] = record
        if self.cats:
            names = [self.prefix + emotion for emotion in scored.legend.emotions]
            for doc, scores in zip(docs, scored.scores.tolist(), strict=True):
                doc.cats.update(zip(names, scores, strict=True))
        if self.spans_key is not None:
            for doc, spans in zip(docs, emotional_spans(docs, scored), strict=True):
                doc.spans[self.spans_key] = spans

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        """spaCy's name for evaluating against gold annotations."""
        return self.scorer(examples, prefix=self.prefix, legend=self._scorer.legend) if self.scorer else {}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(
            {
                "source": self.source,
                "lexicon": self._unedited.to_bytes(),
                "placement_source": self.placement_source,
                "placement": self._placement,
            }
        )

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "EmotionComponent":
        """Take the saved lexicon, whatever this component was set up with."""
        return self._restore(data, keep_settings=False)

    def _restore(self, data: bytes, *, keep_settings: bool) -> "EmotionComponent":
        saved = srsly.msgpack_loads(data)
        if not (keep_settings and self._named_lexicon) or saved["source"] == self.source:
            self.source, self._unedited = saved["source"], native.from_bytes(saved["lexicon"], self.name)
        if not keep_settings or saved["placement_source"] == self.placement_source:
            self.placement_source, self._placement = saved["placement_source"], saved["placement"]
        for derived in ("_scorer", "_head"):
            vars(self).pop(derived, None)
        return self

    def to_disk(self, path: PathLike, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        with atomic_write(Path(path) / _FILE) as stream:
            stream.write(self.to_bytes())

    def from_disk(self, path: PathLike, *, exclude: Iterable[str] = ()) -> "EmotionComponent":
        """Take the saved lexicon, unless ``spacy.load(config=...)`` asked for another."""
        return self._restore((Path(path) / _FILE).read_bytes(), keep_settings=True)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_scorer", "_head")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle of format 1 lacks the later settings.
        vars(self).update({"spans_key": None, "cats": False, "error_handler": raise_error} | state)
        register_extensions(self.prefix)
