"""Which words gave a text which emotion."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from jinja2 import Environment, Template

from ..base.arrays import reduce_segments
from ..base.errors import EmolexError
from ..base.files import DATA, PathLike, write_text
from ..base.terminal import format_table
from ..lexicon.table import AXES, LIGHT_WEIGHT, Lexicon
from ..scoring import rule
from ..scoring.identify import languages_of
from ..scoring.legend import NEUTRAL
from ..scoring.matching import Found
from ..scoring.mixed import MixedScorer, any_scorer
from ..scoring.scored import Scored, plain_values
from ..scoring.wrong_language import warn_of_text
from .colours import colours_for
from .shifts import Shift, shifts_in

_SHOWN_EMOTIONS = 8
_MARKED_SHARE = 0.1  # of the greatest contribution in the sentence
_SHOWN_SHIFTS = 30


@dataclass(frozen=True)
class Match:
    """One term in the text.

    weight: its share, with its attention. contributions: its row, times its degree and that share.
    axes: the same for valence and arousal. label: its own, in this context.
    """

    text: str
    start: int
    end: int
    term: str
    negated: bool
    weight: float
    contributions: dict[str, float]
    axes: dict[str, float]
    degree: float
    attention: float
    label: str | None


@dataclass(frozen=True, repr=False)
class Explanation:
    """The matches' contributions add up to ``emotions``. Print it, or show it in a notebook.

    language: the one that ``lang="auto"`` found.
    """

    text: str
    emotions: dict[str, float]
    label: str | None
    matches: list[Match]
    sentences: list[dict[str, Any]]
    floors: dict[str, float]
    shifters: list[Shift]
    valence: float | None
    arousal: float | None
    language: str | None = None

    @property
    def _axes(self) -> dict[str, float]:
        """A VAD lexicon's are shown once, as its columns."""
        own = [axis for axis in AXES if axis not in self.emotions]
        return {axis: value for axis in own if (value := getattr(self, axis)) is not None}

    def _shown(self) -> list[str]:
        strongest = sorted(self.emotions, key=lambda name: -abs(self.emotions[name]))[:_SHOWN_EMOTIONS]
        return [name for name in self.emotions if name in strongest]

    def table(self, top: int = 15) -> list[dict[str, Any]]:
        """The terms that contribute most, then the rest together, then the total."""
        names, totals = [*self._shown(), *self._axes], self.emotions | self._axes
        sums: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(names) + 1))
        for match in self.matches:
            sums[match.term + " (negated)" * match.negated] += [
                match.weight,
                *map((match.axes | match.contributions).get, names),
            ]
        rows = sorted(sums.items(), key=lambda item: -np.abs(item[1][1:]).sum())
        if len(rows) > top + 1:
            rows[top:] = [
                (f"({len(rows) - top:,} other terms)", np.sum([row for _, row in rows[top:]], axis=0))
            ]
        rows.append(("(total)", np.array([sum(row[0] for _, row in rows), *map(totals.get, names)])))
        return [
            {"term": term} | dict(zip(["weight", *names], row.tolist(), strict=True)) for term, row in rows
        ]

    def __repr__(self) -> str:
        if self.label is None and not self.matches:
            return "No evidence: the lexicon knows none of these words."
        parts = [format_table(self.table())]
        if self.shifters:
            parts.append(format_table([shift.row() for shift in self.shifters[:_SHOWN_SHIFTS]]))
            if len(self.shifters) > _SHOWN_SHIFTS:
                parts[-1] += f"\n({len(self.shifters) - _SHOWN_SHIFTS:,} more)"
        parts.append(f"label: {self.label}" + f"\nlanguage: {self.language}" * bool(self.language))
        if 1 < len(self.sentences) <= 30:
            rows = [
                {"label": s["label"] or "-", "sentence": self.text[s["start"] : s["end"]][:100]}
                for s in self.sentences
            ]
            parts.append(format_table(rows))
        return "\n\n".join(parts)

    def _pieces(
        self, sentence: dict[str, Any], matches: list[Match], shifts: list[Shift]
    ) -> list[dict[str, Any]]:
        """A sentence as plain runs, shifters, and the terms that are emotional and weigh in."""
        greatest = max((max(match.contributions.values()) for match in matches), default=0)
        marks: list[tuple[int, int, dict[str, Any]]] = []
        for match in matches:
            strong = {
                n: v for n, v in match.contributions.items() if v > 0 and v >= self.floors[n] * match.weight
            }
            emotion = max(strong, key=strong.__getitem__, default=None)
            if emotion is not None and match.label != NEUTRAL and strong[emotion] >= _MARKED_SHARE * greatest:
                marks.append((match.start, match.end, {"emotion": emotion, "match": match}))
        marks += [(shift.start, shift.end, {"shift": shift}) for shift in shifts]
        pieces: list[dict[str, Any]] = []
        at = sentence["start"]
        for start, end, mark in sorted(marks, key=lambda mark: mark[0]):
            if start >= at:
                end = min(end, sentence["end"])
                pieces += [{"text": self.text[at:start]}, {"text": self.text[start:end]} | mark]
                at = end
        return [*pieces, {"text": self.text[at : sentence["end"]]}]

    def _by_sentence(self, items: list[Any]) -> list[list[Any]]:
        cuts = np.searchsorted([item.start for item in items], [0, *(s["end"] for s in self.sentences)])
        return [items[first:last] for first, last in pairwise(cuts)]

    def to_html(self, *, page: bool = True) -> str:
        """A self-contained page, or the fragment that a notebook shows."""
        grouped = zip(
            self.sentences, self._by_sentence(self.matches), self._by_sentence(self.shifters), strict=True
        )
        sentences = [
            sentence | {"pieces": self._pieces(sentence, terms, shifts)}
            for sentence, terms, shifts in grouped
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
            axes=self._axes,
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


def _matches(text: str, whole: Scored, found: Found, lexicon: Lexicon) -> list[Match]:
    legend, pieces, terms = whole.legend, whole.matches, whole.by_term()
    products, weights = (
        reduce_segments(np.add, part, terms.offsets) for part in rule.weighted(legend, pieces)
    )
    total = weights.sum() or 1
    axes = np.zeros((len(weights), len(AXES)))
    if legend.axes:
        sums, axis_weights = rule.weighted_axes(pieces)
        axes = reduce_segments(np.add, sums, terms.offsets) / np.maximum(axis_weights.sum(axis=0), 1e-300)
    firsts, lasts = terms.offsets[:-1], terms.offsets[1:] - 1
    return [
        Match(
            text=text[pieces.starts[firsts[i]] : pieces.ends[lasts[i]]],
            start=int(pieces.starts[firsts[i]]),
            end=int(pieces.ends[lasts[i]]),
            term=lexicon.terms[found.terms[firsts[i]] - 1],
            negated=bool(pieces.negated[firsts[i]]),
            weight=float(weights[i] / total),
            contributions=dict(zip(legend.emotions, (products[i] / total).tolist(), strict=True)),
            axes={axis: float(axes[i, AXES.index(axis)]) for axis in legend.axes},
            degree=float(pieces.degree[firsts[i]]),
            attention=float(pieces.attention[firsts[i]]),
            label=terms.term_labels[i],
        )
        for i in found.terms[firsts].nonzero()[0].tolist()
    ]


def explain(text: str, lexicon: PathLike | Lexicon | None = None, **settings: Any) -> Explanation:
    """Explain one text's scores. settings: as for ``score``."""
    scorer, language = any_scorer(lexicon, **settings), None
    if isinstance(scorer, MixedScorer):
        [language] = languages_of([text])
        if (own := scorer.scorer_of(language)) is None:
            raise EmolexError(
                f"the text seems to be in {language!r}, for which no lexicon is bundled. "
                "If it is not, name its language with --lang."
            )
        scorer = own
    else:
        warn_of_text(text, scorer)
    found = scorer.matcher.match_texts([text])
    whole, legend = scorer.score_found(found), scorer.legend
    spans, by_sentence = whole.by_sentence([text])
    feeling = np.append(False, scorer.lexicon.feeling)[found.terms] | (whole.matches.weights >= LIGHT_WEIGHT)
    axes = dict(zip(AXES, plain_values(whole.axes[0]), strict=True))
    return Explanation(
        text=text,
        emotions=dict(zip(legend.emotions, whole.scores[0].tolist(), strict=True)),
        label=whole.labels[0],
        matches=_matches(text, whole, found, scorer.lexicon),
        sentences=[
            {"start": start, "end": end, "label": label}
            for (_, start, end), label in zip(spans, by_sentence.labels, strict=True)
        ],
        floors=dict(zip(legend.emotions, legend.floors.tolist(), strict=True)),
        shifters=shifts_in(text, found, scorer.matcher.shifters, feeling),
        language=language,
        **axes,
    )
