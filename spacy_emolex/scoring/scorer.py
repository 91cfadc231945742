"""One scorer for every lexicon and every way in."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ..base.arrays import as_one_table
from ..base.batches import batched_by_size
from ..base.errors import EmolexError, check_choice
from ..base.files import PathLike
from ..base.languages import AUTO, AUTO_REFUSED
from ..lexicon.card import METHODS
from ..lexicon.loading import default_name
from ..lexicon.placement import Placement, place
from ..lexicon.table import AXES, Lexicon
from ..text.pieces import WORD
from .legend import Legend
from .matches import Matches
from .matching import Found, Matcher, by_entry
from .scored import Scored, Sentence

if TYPE_CHECKING:
    from spacy.tokens import Doc

BATCH_CHARS = 600_000  # so that the cost of each call to NumPy is spread thin

Columns = dict[str, np.ndarray]


class Scorer:
    """A lexicon made ready to score. The keywords are the component's settings."""

    def __init__(
        self,
        lexicon: Lexicon,
        *,
        method: str | None = None,
        negation: bool = True,
        lang: str | None = None,
        model: str | None = None,
        placement: Placement | None = None,
    ) -> None:
        card = lexicon.card
        method = method or card.method
        check_choice("method", method, METHODS)
        if method == "svm" and card.svm is None:
            raise EmolexError("method svm needs a lexicon built with one: emolex build emoticons --svm 50")
        self.lexicon, self.reading = lexicon, card.reading(lang, model)
        self.assumes_english = not lang and self.reading.lang == "en"
        self.matcher = Matcher(lexicon, self.reading, negation and card.negation)
        self.legend = Legend(
            emotions=lexicon.emotions,
            method=method,
            thresholds=[
                None if n in card.dimensions else card.thresholds.get(n, 0.0) for n in lexicon.emotions
            ],
            placement=list(place(lexicon.emotions, card.placement | (placement or {})).values()),
            bias=card.svm["bias"] if card.svm else 0.0,
            lang=self.reading.lang or "en",
            edition=self.reading.edition,
            axes=lexicon.axis_names,
            limit=max(1.0, float(lexicon.rows.max()), -float(lexicon.rows.min())),
            resting=[card.resting.get(name, 0.0) for name in lexicon.emotions] if card.resting else [],
            sentence_share=card.sentence_share,
        )
        self.entries = as_one_table(self._tables())

    def _tables(self) -> dict[str, np.ndarray]:
        """The fields of ``Matches.entries``."""
        lexicon = self.lexicon
        tables = {
            name: by_entry(plain, getattr(lexicon, f"negated_{name}"))
            for name in ("rows", "weights", "axes", "axis_weights")
            if (plain := getattr(lexicon, name)) is not None
        }
        if self.legend.method != "mean":
            own = lexicon.weights if lexicon.strengths is None else lexicon.strengths * (lexicon.weights > 0)
            tables["strengths"] = by_entry(own, lexicon.negated_weights)
        if self.legend.method == "svm" and lexicon.card.svm:
            weights = np.full(len(lexicon), np.nan, dtype=np.float32)
            for term, weight in lexicon.card.svm["weights"].items():
                if term in lexicon:
                    weights[lexicon.position(term)] = weight
            tables["svm_weights"] = by_entry(np.nan_to_num(weights), None)
            tables["svm_words"] = by_entry(~np.isnan(weights), None)
        if not lexicon.card.counts_unknown_words:
            lengths = self.matcher.lengths.astype(np.float32)
            sharing = np.maximum(by_entry(lengths, lengths), 1)
            tables["weights"] /= sharing
            if "axis_weights" in tables:
                tables["axis_weights"] /= sharing[:, None]
        return tables

    def score_found(self, found: Found) -> Scored:
        pieces, context, known = found.pieces, found.context, found.terms > 0
        entries = self.entries.take(found.entries)
        if self.lexicon.card.counts_unknown_words:
            entries["weights"][(pieces.kinds == WORD) > known] = 1
        matches = Matches(
            kinds=pieces.kinds,
            starts=pieces.starts,
            ends=pieces.ends,
            boundaries=found.boundaries,
            known=known,
            continues=found.continues,
            negated=context.negated,
            degree=context.degree,
            attention=context.attention,
            entries=entries,
        )
        return Scored(self.legend, matches, pieces.offsets, found)

    def score_docs(self, docs: Sequence["Doc"]) -> Scored:
        return self.score_found(self.matcher.match(self.matcher.reader.read_docs(docs)))

    def score_texts(self, texts: Sequence[str]) -> Scored:
        return self.score_found(self.matcher.match_texts(texts))

    def batches(self, texts: Iterable[str]) -> Iterator[Scored]:
        return map(self.score_texts, batched_by_size(texts, BATCH_CHARS))

    @property
    def column_names(self) -> list[str]:
        names = [*self.lexicon.emotions, "emotion", "coverage"]
        if len(set(names)) < len(names):
            raise EmolexError("a lexicon's emotions cannot be called 'emotion' or 'coverage'")
        return names + [axis for axis in self.legend.axes if axis not in names]

    def columns(self, scored: Scored) -> Columns:
        """An array for each of ``column_names``. A missing axis is NaN, and a missing label ``None``."""
        columns = dict(zip(AXES, scored.axes.T, strict=True))
        columns |= dict(zip(self.lexicon.emotions, scored.scores.T, strict=True))
        columns |= {"emotion": scored.labels, "coverage": scored.coverage}
        return {name: columns[name] for name in self.column_names}

    def table(self, texts: Iterable[str]) -> Columns:
        return joined([self.columns(scored) for scored in self.batches(texts)], self.column_names)

    def sentence_table(self, texts: Sequence[str]) -> tuple[list[Sentence], Columns]:
        spans, scored = self.score_texts(texts).by_sentence(texts)
        return spans, self.columns(scored)


def joined(parts: list[Columns], names: list[str]) -> Columns:
    return {name: np.concatenate([part[name] for part in parts]) if parts else np.empty(0) for name in names}


@lru_cache(maxsize=32)
def _cached_scorer(lexicon: Lexicon, **settings: Any) -> Scorer:
    return Scorer(lexicon, **settings)


def get_scorer(
    lexicon: PathLike | Lexicon | None = None,
    *,
    method: str | None = None,
    negation: bool = True,
    lang: str | None = None,
    model: str | None = None,
) -> Scorer:
    """A scorer for these settings, reused from a recent call where possible."""
    if lang == AUTO:
        raise EmolexError(AUTO_REFUSED)
    loaded = Lexicon.load(default_name(lang or "en") if lexicon is None else lexicon)
    return _cached_scorer(loaded, method=method, negation=negation, lang=lang, model=model)
