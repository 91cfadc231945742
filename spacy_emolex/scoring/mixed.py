"""``lang="auto"``: score each text with the bundled lexicon of its own language."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..base.batches import batched_by_size
from ..base.errors import EmolexError
from ..base.files import PathLike
from ..base.languages import AUTO
from ..lexicon.loading import bundled_names
from ..lexicon.table import Lexicon
from ..text.languages import language
from .identify import languages_of
from .scored import Sentence, sentences_of
from .scorer import BATCH_CHARS, Columns, Scorer, get_scorer, joined

LANGUAGE = "language"


class MixedScorer:
    """Gives tables as a ``Scorer`` does, with a ``language`` column. settings: those of ``get_scorer``."""

    def __init__(self, **settings: Any) -> None:
        self._settings, self._bundled = settings, bundled_names()

    def scorer_of(self, lang: str | None) -> Scorer | None:
        """A text with no words has no language, and its emoji are read by the English lexicon."""
        return get_scorer(lang=lang, **self._settings) if lang in (None, *self._bundled) else None

    @property
    def column_names(self) -> list[str]:
        return [*get_scorer(**self._settings).column_names, LANGUAGE]

    def _unscored(self, count: int, lang: str | None) -> Columns:
        columns: Columns = {name: np.full(count, np.nan, dtype=np.float32) for name in self.column_names}
        languages = np.full(count, lang, dtype=object)
        return columns | {"emotion": np.full(count, None), "coverage": np.zeros(count), LANGUAGE: languages}

    def _in_order(self, parts: list[Columns], owners: list[int]) -> Columns:
        """owners: the number of the text that each row of the parts is from."""
        order = np.argsort(owners, kind="stable")
        return {name: column[order] for name, column in joined(parts, self.column_names).items()}

    def _batch_table(self, texts: Sequence[str]) -> Columns:
        parts, owners = [], []
        for lang, rows in _by_language(texts).items():
            scorer = self.scorer_of(lang)
            found = scorer.table(texts[i] for i in rows) if scorer else {}
            parts.append(self._unscored(len(rows), lang) | found)
            owners += rows
        return self._in_order(parts, owners)

    def table(self, texts: Iterable[str]) -> Columns:
        return joined(list(map(self._batch_table, batched_by_size(texts, BATCH_CHARS))), self.column_names)

    def sentence_table(self, texts: Sequence[str]) -> tuple[list[Sentence], Columns]:
        """A sentence has the language of its whole text, which is the surer guess."""
        parts, spans = [], []
        for lang, rows in _by_language(texts).items():
            own = [texts[i] for i in rows]
            if scorer := self.scorer_of(lang):
                sentences, found = scorer.sentence_table(own)
            else:
                sentences, found = sentences_of(own, language(str(lang))), {}
            parts.append(self._unscored(len(sentences), lang) | found)
            spans += [(rows[i], start, end) for i, start, end in sentences]
        return sorted(spans), self._in_order(parts, [i for i, _, _ in spans])


def _by_language(texts: Sequence[str]) -> dict[str | None, list[int]]:
    rows = defaultdict(list)
    for i, lang in enumerate(languages_of(texts)):
        rows[lang].append(i)
    return rows


def any_scorer(lexicon: PathLike | Lexicon | None = None, **settings: Any) -> Scorer | MixedScorer:
    """As ``get_scorer``, where ``lang`` may also be "auto"."""
    if (lang := settings.pop("lang", None)) != AUTO:
        return get_scorer(lexicon, lang=lang, **settings)
    if lexicon is not None:
        raise EmolexError("--lang auto picks among the bundled lexicons, so it takes no --lexicon")
    return MixedScorer(**settings)
