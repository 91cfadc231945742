"""Compare the emotions of groups of documents, and find the words behind each difference."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..base.arrays import reduce_segments
from ..base.batches import batched_by_size
from ..base.errors import EmolexError, check_positive
from ..base.files import PathLike, distinct_names
from ..base.terminal import format_table
from ..lexicon.table import Lexicon
from ..scoring.matching import by_entry, term_of_entry
from ..scoring.scorer import BATCH_CHARS, Scorer, get_scorer
from ..tables.reading import open_tables, take_options
from ..tables.table import Table
from ..tables.writing import write_table
from . import plots
from .statistics import Sample, difference, mean_interval

MOST_GROUPS = 200
THE_REST = "the rest"


@dataclass(frozen=True, repr=False)
class Comparison:
    """Three tables, each a list of dicts that ``pandas.DataFrame`` takes.

    means: for each group and emotion. differences: of two groups from each other, or of each of more
    from the rest. words: the terms that add most to, and take most from, each difference.
    """

    level: float
    means: list[dict[str, Any]]
    differences: list[dict[str, Any]]
    words: list[dict[str, Any]]

    def words_behind(self, row: dict[str, Any], sign: int) -> list[dict[str, Any]]:
        """The terms that push one row of ``differences`` up (sign 1) or down (-1), strongest first."""
        return [word for word in self._words[row["group"], row["emotion"]] if word["contribution"] * sign > 0]

    @cached_property
    def _words(self) -> dict[tuple[str, str], list[dict[str, Any]]]:
        words = defaultdict(list)
        for word in self.words:
            words[word["group"], word["emotion"]].append(word)
        return words

    def _with_words(self, count: int | None = None) -> list[dict[str, Any]]:
        return [
            row
            | {
                "words": ", ".join(
                    w["term"] for w in self.words_behind(row, 1 if row["difference"] > 0 else -1)[:count]
                )
            }
            for row in self.differences
        ]

    def __repr__(self) -> str:
        differences = [
            {k: v for k, v in row.items() if not k.startswith("g_")} for row in self._with_words(5)
        ]
        return (
            f"Means, with {self.level:.0%} confidence intervals over documents\n"
            f"{format_table(self.means)}\n\n"
            "Differences, with effect size (Hedges' g) and the words that account for most\n"
            f"{format_table(differences)}"
        )

    def save(self, path: PathLike) -> None:
        """The plot for .svg, .png or .pdf; for a table, each mean with its difference and words."""
        if plots.is_picture(path):
            plots.save(self.plot(), path)
            return
        names = {"low": "difference_low", "high": "difference_high"}
        gaps = {
            (r["group"], r["emotion"]): {names.get(k, k): v for k, v in r.items()} for r in self._with_words()
        }
        rows = [row | gaps.get((row["group"], row["emotion"]), {}) for row in self.means]
        write_table(path, {name: [row.get(name) for row in rows] for name in rows[0]})

    def plot(self) -> Any:
        """A matplotlib Figure."""
        return plots.comparison_figure(self)


class _Group:
    """Running sums: of scores, of their squares, and of each term's share of its documents' weight."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.size = 0
        self.sums = np.zeros((2, len(lexicon.emotions)))
        self.shares = np.zeros(2 * (len(lexicon) + 1))


def _documents(
    tables: list[Table], by: str, text_column: str | None, only: list[str]
) -> Iterator[tuple[str, str]]:
    """Each text and its group. Rows with no text or no group are missing data, and are left out."""
    files = distinct_names([table.name for table in tables], suffix=False)
    for table, own in zip(tables, files, strict=True):
        columns = table.text_columns(text_column)
        column = None if by == "file" and table.find(by) is None else table.column(by)
        for line, row in table:
            group = own if column is None else table.joined_text(line, row, [column]).strip()
            if (
                group
                and (not only or group in only)
                and (text := table.joined_text(line, row, columns)).strip()
            ):
                yield text, group


def _accumulate(scorer: Scorer, documents: Iterator[tuple[str, str]], by: str) -> dict[str, _Group]:
    groups: dict[str, _Group] = {}
    for batch in batched_by_size(documents, 4 * BATCH_CHARS, lambda document: len(document[0])):
        texts, names = zip(*batch, strict=True)
        found = scorer.matcher.match_texts(texts)
        scored = scorer.score_found(found)
        matches, offsets, scores, rows = scored.matches, scored.offsets, scored.scores, found.entries
        lengths, weights = np.diff(offsets), matches.weights.astype(float) * matches.attention
        shares = (
            matches.degree
            * weights
            / np.maximum(reduce_segments(np.add, weights, offsets), 1e-300).repeat(lengths)
        )
        numbers = {name: i for i, name in enumerate(dict.fromkeys(names))}
        if len(numbers.keys() | groups.keys()) > MOST_GROUPS:
            raise EmolexError(f"the column {by!r} has over {MOST_GROUPS} groups; choose some with --groups")
        of_text = np.array([numbers[name] for name in names])
        of_unit = of_text.repeat(lengths)
        for name, number in numbers.items():
            group = groups[name] = groups.get(name) or _Group(scorer.lexicon)
            own, units = scores[of_text == number].astype(float), of_unit == number
            group.size += len(own)
            group.sums += [own.sum(axis=0), (own**2).sum(axis=0)]
            np.add.at(group.shares, rows[units], shares[units])
    return groups


def _top_terms(lexicon: Lexicon, shares: np.ndarray, column: int, top: int) -> Iterator[tuple[str, float]]:
    """Over all terms, the contributions add up to the difference exactly."""
    gaps = shares * by_entry(lexicon.rows, lexicon.negated_rows)[:, column]
    for sign in (1, -1):
        found = (sign * gaps > 1e-12).nonzero()[0]
        for i in found[np.argsort(-sign * gaps[found], kind="stable")[:top]]:
            term, negated = term_of_entry(i)
            yield lexicon.terms[term] + " (negated)" * bool(negated), float(gaps[i])


def compare(
    table: Any,
    by: str,
    lexicon: PathLike | Lexicon | None = None,
    *,
    text_column: str | None = None,
    groups: str | Sequence[str] | None = None,
    emotions: str | Sequence[str] | None = None,
    level: float = 0.95,
    top: int = 10,
    **settings: Any,
) -> Comparison:
    """Compare the groups that a column names.

    table: a path, several paths, or a DataFrame. by: a column, or "file" for one group a file.
    groups: compare only these, in this order. top: words for each direction of each difference.
    settings: ``encoding``, ``sheet``, ``delimiter``, ``header``, and those of ``score``.
    """
    if not 0 < level < 1:
        raise EmolexError(f"level is a share, such as 0.95; found {level}")
    check_positive(top=top)
    options = take_options(settings)
    scorer = get_scorer(lexicon, **settings)
    columns = scorer.lexicon.columns_of(emotions)
    only = [str(name).strip() for name in (groups.split(",") if isinstance(groups, str) else groups or ())]
    tables = open_tables(table, wanted=[by, text_column], **options)
    found = _accumulate(scorer, _documents(tables, by, text_column, only), by)
    if missing := [name for name in only if name not in found]:
        raise EmolexError(f"{tables[0].name}: no text has {missing[0]!r} in the column {by!r}")
    if len(found) < 2:
        raise EmolexError(
            f"{tables[0].name}: comparing needs two groups; the column {by!r} has {len(found)} with text"
        )

    def rows(values: dict[str, np.ndarray], **keys: Any) -> list[dict[str, Any]]:
        return [
            keys | {"emotion": scorer.lexicon.emotions[i]} | {name: float(v[i]) for name, v in values.items()}
            for i in columns
        ]

    names = only or sorted(found)
    size, sums, shares = (
        sum(getattr(group, part) for group in found.values()) for part in ("size", "sums", "shares")
    )
    means, differences, words = [], [], []
    for name in names:
        group = found[name]
        sample, rest = Sample(group.size, *group.sums), Sample(size - group.size, *(sums - group.sums))
        means += rows(mean_interval(sample, level), group=name, documents=group.size)
        if len(names) > 2 or name == names[0]:
            against = THE_REST if len(names) > 2 else names[1]
            differences += rows(difference(sample, rest, level), group=name, against=against)
            gaps = group.shares / sample.size - (shares - group.shares) / rest.size
            words += [
                {"group": name, "emotion": scorer.lexicon.emotions[i], "term": term, "contribution": value}
                for i in columns
                for term, value in _top_terms(scorer.lexicon, gaps, i, top)
            ]
    return Comparison(level, means, differences, words)
