"""Which words gave a text which emotion."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from jinja2 import Environment, Template

from ..base.files import DATA, PathLike, write_text
from ..base.terminal import format_table
from ..lexicon.table import Lexicon
from ..scoring import rule as scoring
from ..scoring.labels import NEUTRAL
from ..scoring.matching import CONTINUES, NEGATED
from ..scoring.scorer import get_scorer
from ..text.units import LENGTH_SHIFT
from .colours import colours_for

_SHOWN_EMOTIONS = 8
_MARKED_SHARE = 0.05  # of the greatest contribution in the sentence


@dataclass(frozen=True)
class Match:
    """One term in the text. ``weight`` is its share, and ``contributions`` its row times that share."""

    text: str
    start: int
    end: int
    term: str
    negated: bool
    weight: float
    contributions: dict[str, float]


@dataclass(frozen=True, repr=False)
class Explanation:
    """The matches' contributions add up to ``emotions``. Print it, or show it in a notebook."""

    text: str
    emotions: dict[str, float]
    label: str | None
    matches: list[Match]
    sentences: list[dict[str, Any]]
    floors: dict[str, float]

    def _shown(self) -> list[str]:
        strongest = sorted(self.emotions, key=lambda name: -abs(self.emotions[name]))[:_SHOWN_EMOTIONS]
        return [name for name in self.emotions if name in strongest]

    def table(self, top: int = 15) -> list[dict[str, Any]]:
        """The terms that contribute most, then the rest together, then the total."""
        names = self._shown()
        sums: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(names) + 1))
        for match in self.matches:
            sums[match.term + " (negated)" * match.negated] += [
                match.weight,
                *map(match.contributions.get, names),
            ]
        rows = sorted(sums.items(), key=lambda item: -np.abs(item[1][1:]).sum())
        if len(rows) > top + 1:
            rows[top:] = [
                (f"({len(rows) - top:,} other terms)", np.sum([row for _, row in rows[top:]], axis=0))
            ]
        rows.append(("(total)", np.array([sum(row[0] for _, row in rows), *map(self.emotions.get, names)])))
        return [
            {"term": term} | dict(zip(["weight", *names], row.tolist(), strict=True)) for term, row in rows
        ]

    def __repr__(self) -> str:
        if self.label is None and not self.matches:
            return "No evidence: the lexicon knows none of these words."
        parts = [format_table(self.table()), f"label: {self.label}"]
        if 1 < len(self.sentences) <= 30:
            rows = [
                {"label": s["label"] or "-", "sentence": self.text[s["start"] : s["end"]][:100]}
                for s in self.sentences
            ]
            parts.append(format_table(rows))
        return "\n\n".join(parts)

    def _pieces(self, sentence: dict[str, Any], matches: list[Match]) -> list[dict[str, Any]]:
        """A sentence as plain runs and marked terms. A term is marked if it is emotional and weighs in."""
        greatest = max((max(match.contributions.values()) for match in matches), default=0)
        pieces: list[dict[str, Any]] = []
        at = sentence["start"]
        for match in matches:
            strong = {
                n: v for n, v in match.contributions.items() if v > 0 and v >= self.floors[n] * match.weight
            }
            emotion = max(strong, key=strong.__getitem__, default=None)
            if emotion is not None and strong[emotion] >= _MARKED_SHARE * greatest:
                end = min(match.end, sentence["end"])
                pieces.append({"text": self.text[at : match.start]})
                pieces.append({"text": self.text[match.start : end], "emotion": emotion, "match": match})
                at = end
        return [*pieces, {"text": self.text[at : sentence["end"]]}]

    def to_html(self, *, page: bool = True) -> str:
        """A self-contained page, or the fragment that a notebook shows."""
        cuts = np.searchsorted(
            [match.start for match in self.matches], [0, *(s["end"] for s in self.sentences)]
        )
        sentences = [
            sentence | {"pieces": self._pieces(sentence, self.matches[first:last])}
            for sentence, first, last in zip(self.sentences, cuts, cuts[1:], strict=False)
        ]
        used = {piece.get("emotion") for sentence in sentences for piece in sentence["pieces"]}
        used |= {sentence["label"] for sentence in sentences} | set(self._shown())
        names = sorted(
            (name for name in self.emotions if name in used), key=lambda name: -self.emotions[name]
        )
        return _template().render(
            page=page,
            sentences=sentences,
            label=self.label,
            neutral=NEUTRAL,
            colours=colours_for(names),
            emotions={name: value for name, value in self.emotions.items() if name in used},
        )

    def save(self, path: PathLike) -> None:
        write_text(path, self.to_html())

    def _repr_html_(self) -> str:
        return self.to_html(page=False)


@cache
def _template() -> Template:
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string((DATA / "explain.html").read_text("utf-8"))


def _unit_spans(text: str, meta: np.ndarray) -> tuple[list[int], list[int]]:
    """Each unit's first and last-plus-one character. Units cover the text's visible characters in order."""
    visible = np.append(
        np.flatnonzero(~np.fromiter(map(str.isspace, text), dtype=bool, count=len(text))), len(text)
    )
    sizes = (meta >> LENGTH_SHIFT).astype(np.int64)
    ends = sizes.cumsum()
    return visible[ends - sizes].tolist(), (visible[ends - 1] + 1).tolist()


def explain(text: str, lexicon: PathLike | Lexicon | None = None, **settings: Any) -> Explanation:
    """Explain one text's scores. settings: as for ``score``."""
    scorer = get_scorer(lexicon, **settings)
    names = scorer.lexicon.emotions
    whole = scorer.score_texts([text])
    spans, by_sentence = scorer.split_sentences([text], whole)
    meta = scoring.meta_of(whole.entries)
    starts, ends = _unit_spans(text, meta)
    firsts = np.append((meta & CONTINUES == 0).nonzero()[0], len(meta))
    shares = scoring.reduce_segments(np.add, scoring.weighted(whole.entries, len(names)), firsts)
    shares /= shares[:, -1].sum() or 1
    matches = []
    for i in whole.terms[firsts[:-1]].nonzero()[0].tolist():
        first, (*parts, weight) = firsts[i], shares[i].tolist()
        start, end = starts[first], ends[firsts[i + 1] - 1]
        term, negated = scorer.lexicon.terms[whole.terms[first] - 1], bool(meta[first] & NEGATED)
        matches.append(
            Match(text[start:end], start, end, term, negated, weight, dict(zip(names, parts, strict=True)))
        )
    return Explanation(
        text,
        dict(zip(names, whole.scores[0].tolist(), strict=True)),
        scorer.labels(whole)[0],
        matches,
        [
            {"start": start, "end": end, "label": label}
            for (_, start, end), label in zip(spans, scorer.labels(by_sentence), strict=True)
        ],
        dict(zip(names, scorer.labelling.floors.tolist(), strict=True)),
    )
