"""The one data class: a table from term to emotion scores and a weight."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from ..base import limits
from ..base.errors import EmolexError
from ..base.files import PathLike, atomic_write
from ..text.splitting import Splitter
from .card import Card

ARRAYS = ("rows", "weights", "negated_rows", "negated_weights", "strengths")


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """A table of V terms by E emotions.

    rows: (V, E) float32 scores.
    weights: (V,) how much each term counts in a text's weighted mean.
    negated_rows, negated_weights: the same for a term that follows a negator, if learned.
    strengths: (V,) for emoticon lexicons, the sum of a term's collocation strengths, so that
        ``strengths[i] * rows[i]`` gives them back.
    """

    terms: list[str]
    emotions: list[str]
    rows: np.ndarray
    weights: np.ndarray
    negated_rows: np.ndarray | None = None
    negated_weights: np.ndarray | None = None
    strengths: np.ndarray | None = None
    card: Card = field(default_factory=Card)

    def __post_init__(self) -> None:
        if not self.terms or not self.emotions:
            raise EmolexError("a lexicon needs at least one term and one emotion")
        limits.check_lexicon(len(self.terms), len(self.emotions))
        if len(set(self.emotions)) < len(self.emotions):
            raise EmolexError(f"an emotion is named twice: {', '.join(self.emotions)}")
        if (self.negated_rows is None) != (self.negated_weights is None):
            raise EmolexError("negated rows and negated weights come together")
        for name, values in self.arrays().items():
            with np.errstate(over="ignore"):
                array = np.ascontiguousarray(values, dtype=np.float32)
            is_rows = name.endswith("rows")
            shape = (len(self.terms), len(self.emotions)) if is_rows else (len(self.terms),)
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
        return replace(self, card=Card.from_dict({**self.card.to_dict(), **changes}))

    def select(self, keep: list[int]) -> "Lexicon":
        """A copy with only the terms at these positions."""
        arrays = {name: array[keep] for name, array in self.arrays().items()}
        return Lexicon([self.terms[i] for i in keep], self.emotions, card=self.card, **arrays)

    def edit(
        self, *, exclude: Iterable[str] = (), add: "Mapping[str, Mapping[str, float]] | Lexicon | None" = None
    ) -> "Lexicon":
        """A copy without some terms, and with the user's own.

        exclude: words or phrases to leave out, with every phrase that holds them.
        add: ``{term: {emotion: score}}``, new or in place of a present row. Emotions that are not
            named are 0, and the weight is 1 unless given as ``"weight"``. A small ``Lexicon`` will do too.
        """
        if isinstance(add, Lexicon):
            add = {
                term: add[term] | {"weight": float(w)} for term, w in zip(add.terms, add.weights, strict=True)
            }
        left_out = sorted({self.key(term) for term in ([exclude] if isinstance(exclude, str) else exclude)})
        added = {self.key(term): row for term, row in (add or {}).items()}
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
            rows = np.array([self._own_row(term, row) for term, row in added.items()], dtype=np.float32)
            new = {"rows": rows[:, :-1], "weights": rows[:, -1]}
            if self.strengths is not None:
                new["strengths"] = np.full(len(rows), self.strengths.max())
            for name, array in arrays.items():
                arrays[name] = np.concatenate([array, new.get(name, np.zeros((len(rows), *array.shape[1:])))])
        card = replace(self.card, excluded=sorted((gone | set(self.card.excluded)) - set(added)))
        return Lexicon([self.terms[i] for i in keep] + list(added), self.emotions, card=card, **arrays)

    def _own_row(self, term: str, row: Mapping[str, float]) -> list[float]:
        unknown = set(row) - {*self.emotions, "weight"}
        if unknown:
            raise EmolexError(
                f"the added term {term!r} has {', '.join(sorted(unknown))}, "
                f"but the lexicon's emotions are {', '.join(self.emotions)}"
            )
        if not all(isinstance(value, Real) for value in row.values()):
            raise EmolexError(f"the added term {term!r} has a score that is not a number")
        weight = 1.0 if "weight" in self.emotions else row.get("weight", 1.0)
        return [*(row.get(emotion, 0.0) for emotion in self.emotions), weight]

    def key(self, term: str) -> str:
        """The spelling under which a term matches: its units' forms, joined by spaces."""
        return self._splitter.key(term)

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self.card.reading())

    @cached_property
    def keys(self) -> list[str]:
        return self._splitter.keys(self.terms)

    @cached_property
    def positions(self) -> dict[str, int]:
        """Key -> position. Of terms that share a key, the one spelled like it wins, else the first."""
        last = len(self.terms) - 1
        positions = dict(zip(reversed(self.keys), range(last, -1, -1), strict=True))
        if len(positions) <= last:
            positions.update({key: i for i, key in enumerate(self.keys) if key == self.terms[i]})
        return positions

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
