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

_BATCH_TOKENS = 20_000
_FILE = "component.msgpack"


class EmotionScorer:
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
        scorer: Callable | None = None,
    ) -> None:
        if method is not None:
            check_choice("method", method, METHODS)
        self.lang, self.name, self.prefix, self.scorer = lang, name, prefix, scorer
        self.method, self.negation, self.exclude = method, negation, exclude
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
        lexicon = self._unedited.edit(exclude=self.exclude, add=self.add)
        return Scorer(
            lexicon, method=self.method, negation=self.negation, lang=self.lang, placement=self._placement
        )

    @cached_property
    def _labelling(self) -> bytes:
        return self._scorer.labelling.to_bytes()

    @property
    def lexicon(self) -> Lexicon:
        return self._scorer.lexicon

    @property
    def labels(self) -> tuple[str, ...]:
        """The lexicon's emotions; empty while its file has not been read."""
        return tuple(self._unedited.emotions) if "_unedited" in vars(self) else ()

    def initialize(self, get_examples: Callable | None = None, *, nlp: Any = None) -> None:
        """Nothing needs training, but `spacy assemble` should fail on a wrong lexicon."""
        self._labelling  # noqa: B018

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        docs = iter(stream)
        while outer := list(islice(docs, batch_size)):
            small = sum(map(len, outer)) < 2 * _BATCH_TOKENS
            for batch in [outer] if small else batched_by_size(outer, _BATCH_TOKENS):
                self._annotate(batch)
            yield from outer

    def _annotate(self, docs: list[Doc]) -> None:
        _, entries, offsets, scores = self._scorer.score_docs(docs)
        key, labelling = record_key(self.prefix), self._labelling
        data, start = entries.tobytes(), 0
        for doc, row, end in zip(
            docs, scores.tolist(), (offsets[1:] * entries.strides[0]).tolist(), strict=True
        ):
            doc.user_data[key] = (labelling, row, data[start:end])
            start = end

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return (
            self.scorer(examples, prefix=self.prefix, labelling=self._scorer.labelling) if self.scorer else {}
        )

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(
            {
                "source": self.source,
                "lexicon": self._unedited.to_bytes(),
                "placement_source": self.placement_source,
                "placement": self._placement,
            }
        )

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "EmotionScorer":
        """Take the saved lexicon, whatever this component was set up with."""
        return self._restore(data, keep_settings=False)

    def _restore(self, data: bytes, *, keep_settings: bool) -> "EmotionScorer":
        saved = srsly.msgpack_loads(data)
        if not (keep_settings and self._named_lexicon) or saved["source"] == self.source:
            self.source, self._unedited = saved["source"], native.from_bytes(saved["lexicon"], self.name)
        if not keep_settings or saved["placement_source"] == self.placement_source:
            self.placement_source, self._placement = saved["placement_source"], saved["placement"]
        for derived in ("_scorer", "_labelling"):
            vars(self).pop(derived, None)
        return self

    def to_disk(self, path: PathLike, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        with atomic_write(Path(path) / _FILE) as stream:
            stream.write(self.to_bytes())

    def from_disk(self, path: PathLike, *, exclude: Iterable[str] = ()) -> "EmotionScorer":
        """Take the saved lexicon, unless ``spacy.load(config=...)`` asked for another."""
        return self._restore((Path(path) / _FILE).read_bytes(), keep_settings=True)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_scorer"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        register_extensions(self.prefix)
