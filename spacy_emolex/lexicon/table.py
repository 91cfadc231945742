"""The one data class: a table from term to emotion scores and a weight."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any

import numpy as np

from ..base import limits
from ..base.errors import EmolexError
from ..base.files import PathLike, atomic_write
from ..text.reading import Reading
from ..text.splitting import Splitter
from .card import Card
from .editing import AXES, Row, is_shifter, own_arrays, with_shifters

_PAIRED = ("rows", "weights", "axes", "axis_weights")
ARRAYS = (*_PAIRED, *(f"negated_{name}" for name in _PAIRED), "strengths")
_TOGETHER = (
    ("negated_rows", "negated_weights"),
    ("axes", "axis_weights"),
    ("negated_axes", "negated_axis_weights"),
)
#: A strong term weighs about 1. One under this weight is too light to have a label of its own.
LIGHT_WEIGHT = 0.15
_FEELING = 0.3


def shape_of(array: str, terms: int, emotions: int) -> tuple[int, ...]:
    if array.endswith("rows"):
        return terms, emotions
    return (terms, len(AXES)) if "ax" in array else (terms,)


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """A table of V terms by E emotions.

    rows: (V, E) float32 scores.
    weights: (V,) how much each term counts in a text's weighted mean.
    negated_rows, negated_weights: the same for a term that follows a negator, if learned.
    strengths: (V,) for emoticon lexicons, the sum of a term's collocation strengths, so that
        ``strengths[i] * rows[i]`` gives them back.
    axes, axis_weights: (V, 2) valence and arousal from -1 to 1, with weights of their own; and the
        same when negated.
    """

    terms: list[str]
    emotions: list[str]
    rows: np.ndarray
    weights: np.ndarray
    negated_rows: np.ndarray | None = None
    negated_weights: np.ndarray | None = None
    strengths: np.ndarray | None = None
    card: Card = field(default_factory=Card)
    axes: np.ndarray | None = None
    axis_weights: np.ndarray | None = None
    negated_axes: np.ndarray | None = None
    negated_axis_weights: np.ndarray | None = None

    def __post_init__(self) -> None:
        if not self.terms or not self.emotions:
            raise EmolexError("a lexicon needs at least one term and one emotion")
        limits.check_lexicon(len(self.terms), len(self.emotions))
        if len(set(self.emotions)) < len(self.emotions):
            raise EmolexError(f"an emotion is named twice: {', '.join(self.emotions)}")
        for scores, weights in _TOGETHER:
            if (getattr(self, scores) is None) != (getattr(self, weights) is None):
                raise EmolexError(f"{scores} and {weights} come together".replace("_", " "))
        for name, values in self.arrays().items():
            with np.errstate(over="ignore"):
                array = np.ascontiguousarray(values, dtype=np.float32)
            is_rows = name.endswith(("rows", "axes"))
            shape = shape_of(name, len(self.terms), len(self.emotions))
            if array.shape != shape:
                raise EmolexError(f"the lexicon's {name} need the shape {shape}; found {array.shape}")
            if not np.isfinite(array).all() or (not is_rows and array.min() < 0):
                raise EmolexError(
                    f"the lexicon's {name} must be finite{'' if is_rows else ', and 0 or more'}"
                )
            object.__setattr__(self, name, array)

    @classmethod
    def load(cls, name_or_path: "PathLike | Lexicon", **options: Any) -> "Lexicon":
        """Open a bundled lexicon by name, or a file in any known format."""
        from .loading import load

        return name_or_path if isinstance(name_or_path, Lexicon) else load(name_or_path, **options)

    def to_bytes(self) -> bytes:
        from . import native

        return native.to_bytes(self)

    def save(self, path: PathLike) -> None:
        with atomic_write(path) as stream:
            stream.write(self.to_bytes())

    def export(self, path: PathLike | None) -> None:
        """Write a table that a spreadsheet can edit and ``load`` reads back; ``None`` prints it."""
        from . import plain

        plain.write(self, path)

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: getattr(self, name) for name in ARRAYS if getattr(self, name) is not None}

    def with_card(self, **changes: object) -> "Lexicon":
        """A copy with some of the card's fields changed."""
        return replace(self, card=Card.from_dict(self.card.to_dict() | changes))

    def select(self, keep: list[int]) -> "Lexicon":
        """A copy with only the terms at these positions."""
        arrays = {name: array[keep] for name, array in self.arrays().items()}
        return Lexicon([self.terms[i] for i in keep], self.emotions, card=self.card, **arrays)

    def edit(
        self,
        *,
        exclude: Iterable[str] = (),
        add: "Mapping[str, Row] | Lexicon | None" = None,
        lang: str | None = None,
    ) -> "Lexicon":
        """A copy without some terms, and with the user's own terms and shifters.

        exclude: words or phrases to leave out, with every phrase that holds them.
        add: ``{term: {emotion: score}}``, new or in place of a present row. Emotions that are not
            named are 0, and the weight is 1 unless given as ``"weight"``. A small ``Lexicon`` will do too.
            ``{word: {"like": "very"}}``, ``{"degree": 1.4}`` or ``{"negator": True}`` adds a shifter.
        lang: whose negators ``like`` may name, for a lexicon that names no language.
        """
        rows = add.as_rows(self.axes is not None) if isinstance(add, Lexicon) else add or {}
        shifting = {word: row for word, row in rows.items() if is_shifter(row, self.emotions)}
        terms = [term for term in rows if term not in shifting]
        edited = self._with_terms(
            self._splitter.keys([exclude] if isinstance(exclude, str) else list(exclude)),
            dict(zip(self._splitter.keys(terms), map(rows.__getitem__, terms), strict=True)),
        )
        return replace(edited, card=with_shifters(edited.card, shifting, lang)) if shifting else edited

    def _with_terms(self, left_out: list[str], added: dict[str, Row]) -> "Lexicon":
        if not left_out and not added:
            return self
        if self.card.terms == "lemmapos":
            left_out = [term for word in left_out for term in _with_tags(word)]
            added = {term: row for word, row in added.items() for term in _with_tags(word)}
        gone, phrases = set(left_out), [f" {term} " for term in left_out]
        keep = [
            i
            for i, key in enumerate(self.keys)
            if key not in gone
            and key not in added
            and not (" " in key and any(phrase in f" {key} " for phrase in phrases))
        ]
        arrays = {name: array[keep] for name, array in self.arrays().items()}
        if added:
            new = own_arrays(added, self.emotions, self.card, self.axes is not None)
            if self.strengths is not None:
                new["strengths"] = np.full(len(added), self.strengths.max())
            for name, array in arrays.items():
                arrays[name] = np.concatenate(
                    [array, new.get(name, np.zeros((len(added), *array.shape[1:])))]
                )
        card = replace(self.card, excluded=sorted((gone | set(self.card.excluded)) - set(added)))
        return Lexicon([self.terms[i] for i in keep] + list(added), self.emotions, card=card, **arrays)

    def as_rows(self, with_axes: bool = True) -> dict[str, dict[str, float]]:
        """Every term's scores and weight, as ``edit`` takes them."""
        names, columns = [*self.emotions, "weight"], [*self.rows.T, self.weights]
        if with_axes and self.axes is not None:
            axes = [axis for axis in self.axis_names if axis not in names]
            names += axes
            columns += [self.axes[:, AXES.index(axis)] for axis in axes]
        rows = np.column_stack(columns).tolist()
        return {term: dict(zip(names, row, strict=True)) for term, row in zip(self.terms, rows, strict=True)}

    @property
    def axis_names(self) -> list[str]:
        """Those of valence and arousal that any term has a weight for."""
        weights = self.axis_weights
        return [] if weights is None else [axis for i, axis in enumerate(AXES) if weights[:, i].any()]

    @property
    def counts(self) -> np.ndarray:
        """(V,) whether each term has any weight."""
        counts = self.weights > 0
        return counts if self.axis_weights is None else counts | (np.add(*self.axis_weights.T) > 0)

    @cached_property
    def feeling(self) -> np.ndarray:
        """(V,) whether each term says by itself how something feels."""
        feeling = (reduce(np.maximum, self.rows.T) >= _FEELING) & (self.weights >= LIGHT_WEIGHT)
        if self.axes is not None and self.axis_weights is not None:
            feeling |= (abs(self.axes[:, 0]) >= _FEELING) & (self.axis_weights[:, 0] >= LIGHT_WEIGHT)
        return feeling

    def key(self, term: str) -> str:
        """The spelling under which a term matches: its pieces' forms, joined by spaces."""
        return self._splitter.keys([term])[0]

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self.card.reading())

    @cached_property
    def keys(self) -> list[str]:
        return self._splitter.keys(self.terms)

    def keys_by_rank(self, reading: Reading) -> tuple[list[str], np.ndarray]:
        """The keys under a reading, and their terms' positions. Terms spelled like their keys come first."""
        keys = (
            self.keys if reading.lang == self._splitter.reading.lang else Splitter(reading).keys(self.terms)
        )
        if keys == self.terms:
            return keys, np.arange(len(keys), dtype=np.intp)
        order = np.argsort(list(map(str.__ne__, keys, self.terms)), kind="stable")
        return [keys[i] for i in order.tolist()], order

    @cached_property
    def positions(self) -> dict[str, int]:
        """Key -> position. Of terms that share a key, the one spelled like it wins, else the first."""
        keys, positions = self.keys_by_rank(self.card.reading())
        return dict(zip(keys[::-1], positions[::-1].tolist(), strict=True))

    def positions_of(self, keys: Iterable[str]) -> np.ndarray:
        """Each key's position, or -1."""
        return np.array([self.positions.get(key, -1) for key in keys], dtype=np.intp)

    def position(self, term: str) -> int:
        if term not in self:
            raise KeyError(term)
        return self.positions[self.key(term)]

    def columns_of(self, emotions: str | Iterable[str] | None) -> list[int]:
        """The columns of these emotions, which may be joined by commas; of all, if none is named."""
        known = [name.lower() for name in self.emotions]
        names = [
            name.strip().lower()
            for name in (emotions.split(",") if isinstance(emotions, str) else emotions or ())
        ]
        if unknown := [name for name in names if name not in known]:
            raise EmolexError(f"the lexicon has no emotion {unknown[0]!r}; it has {', '.join(self.emotions)}")
        return [known.index(name) for name in names] or list(range(len(known)))

    def senses(self, term: str) -> list[tuple[str, float]]:
        """A term's emotions, strongest first: collocation strengths if it has them, else scores."""
        row = self[term]
        scale = 1.0 if self.strengths is None else float(self.strengths[self.position(term)])
        return sorted(((name, scale * value) for name, value in row.items() if value), key=lambda s: -s[1])

    def __getitem__(self, term: str) -> dict[str, float]:
        return dict(zip(self.emotions, self.rows[self.position(term)].tolist(), strict=True))

    def __contains__(self, term: object) -> bool:
        return isinstance(term, str) and self.key(term) in self.positions

    def __iter__(self) -> Iterator[str]:
        return iter(self.terms)

    def __len__(self) -> int:
        return len(self.terms)

    def __repr__(self) -> str:
        return f"<Lexicon {self.card.name or self.card.builder}: {len(self):,} terms, {self.emotions}>"

    def __getstate__(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("terms", "emotions", "card", *ARRAYS)}


def _with_tags(word: str) -> list[str]:
    """A bare word in a lemma#PoS lexicon stands for all its parts of speech."""
    return [word] if "#" in word else [f"{word}#{tag}" for tag in "nvar"]
