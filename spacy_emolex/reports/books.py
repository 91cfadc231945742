"""Find a book's own text, its chapters, and the paragraphs that an editor wrapped."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from pathlib import Path

from ..base import limits
from ..base.errors import EmolexError
from ..base.files import distinct_names
from ..base.terminal import display_width
from ..tables.reading import TABLE_SUFFIXES
from ..tables.streams import Source, note
from ..tables.table import Row, Table, in_batches
from .headings import headings

_GUTENBERG_START = re.compile(r"^\*\*\* ?START OF .*$", re.MULTILINE)
_GUTENBERG_END = re.compile(r"^(?:\*\*\* ?END OF|End of (?:the )?Project Gutenberg)", re.MULTILINE)
_SHORTEST_CHAPTER = 120  # characters; headings closer than this are a table of contents
_ENDS_SENTENCE = re.compile(r"""[.!?…。！？।॥][\s"'”“’»«)）」』_*]*$""").search
_HAS_SENTENCE = re.compile(r"[^\W\d]{2}[.!?]|[。！？।॥]").search
_WRAPPING_WIDTHS = range(30, 133)
_LONG_LINE = 0.7  # of the width
_SAMPLE_LINES = 2_000


def _without_licence(text: str) -> str:
    """Project Gutenberg's header and licence are no part of the story."""
    start = _GUTENBERG_START.search(text)
    end = _GUTENBERG_END.search(text, start.end()) if start else None
    return text[start.end() : end.start() if end else None] if start else text


def story(text: str) -> str:
    """The text from its first chapter on, if what comes before is only as long as front matter."""
    text = _without_licence(text)
    found = chapters(text)
    return text[found[0][0] :] if len(found) > 1 and found[0][0] < 0.05 * len(text) else text


def chapters(text: str) -> list[tuple[int, str]]:
    """Each chapter's offset and its number, or its title where it has no number."""
    found = headings(text)
    names = [name for _, _, name in found]
    last = {name: i for i, name in enumerate(names)}
    close = [
        after - end < _SHORTEST_CHAPTER and (last[name] > i or not _HAS_SENTENCE(text, end, after))
        for i, ((_, end, name), (after, _, _)) in enumerate(pairwise(found))
    ]
    crowded = [False, *close, False]
    # The contents' last line has room after it, but is crowded from above and comes again later.
    return [
        (start, name)
        for i, (start, _, name) in enumerate(found)
        if not crowded[i + 1] and not (crowded[i] and last[name] > i)
    ]


def is_table(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(TABLE_SUFFIXES)


def _chapter_rows(text: str, file: str, stem: str) -> Iterator[list[str]]:
    """A file with no headings is one chapter. Long front matter gets a row with no chapter."""
    found = chapters(text)
    if len(found) < 2:
        start, name = found[0] if found else (len(text), stem)
        yield [file, name, text[start:].partition("\n")[0].strip(), text]
        return
    if front := text[: found[0][0]].strip():
        yield [file, "", "", front]
    for (start, name), (end, _) in pairwise([*found, (len(text), "")]):
        yield [file, name, text[start:end].partition("\n")[0].strip(), text[start:end]]


def chapter_table(paths: Sequence[Path], encoding: str | None) -> Table:
    """A row for each chapter of these texts."""
    if not paths or any(map(is_table, paths)):
        raise EmolexError("--chapters reads text files, or a folder of them; a table has no chapters")
    notes: list[str] = []
    sources = [Source(path, encoding, notes) for path in paths]

    def rows() -> Iterator[list[str]]:
        names = distinct_names(paths), distinct_names(paths, suffix=False)
        for source, file, stem in zip(sources, *names, strict=True):
            text = story(source.text())
            if len(paths) == 1 and not chapters(text):
                note(notes, f"{source.name}: found no headings such as 'Chapter 1', so it is one row")
            yield from _chapter_rows(text, file, stem)

    columns = ["file", "chapter", "heading", "text"]
    return Table(
        sources[0].name, columns, lambda: in_batches(enumerate(rows(), 1)), prose="files", notes=notes
    )


def _wrapping_width(lines: Iterable[str]) -> int | None:
    """The width at which an editor broke these lines; None if each line is a text of its own.

    Wrapped lines are long and stop in mid-sentence, while the line that closes a paragraph ends one.
    """
    sample = [line.rstrip()[:300] for line in islice(lines, _SAMPLE_LINES)]
    followed = [line for line, after in pairwise(sample) if line and after]
    widths = sorted(map(display_width, followed))
    width = widths[len(widths) * 95 // 100] if widths else 0
    if width not in _WRAPPING_WIDTHS:
        return None
    full = {line for line in followed if display_width(line) >= _LONG_LINE * width}
    broken = sum(line in full and not _ENDS_SENTENCE(line) for line in followed)
    closing = [line for before, line in pairwise(sample) if line and before in full and line not in full]
    closed = sum(map(bool, map(_ENDS_SENTENCE, closing)))
    return width if 2 * broken >= len(followed) and 3 * closed >= 2 * len(closing) > 0 else None


def _paragraphs(lines: Iterable[str], width: int, name: str) -> Iterator[Row]:
    """Lines joined where they were wrapped. Headings and the items of a list stay apart."""
    parts: list[str] = []
    length = 0
    for number, (line, after) in enumerate(pairwise(chain(lines, [""])), 1):
        if not (text := line.strip()):
            continue
        parts.append(text + " " * (display_width(text[-1]) < 2))  # Chinese has no spaces
        length += len(parts[-1])
        limits.check_text(length, f"{name}, line {number}: the paragraph")
        following = after.split(maxsplit=1)[:1]
        runs_on = following and (
            display_width(f"{line.rstrip()} {following[0][:20]}") > width
            or (display_width(line) >= _LONG_LINE * width and not _ENDS_SENTENCE(line[-20:]))
            or following[0][0].islower()
        )
        if not runs_on:
            yield number - len(parts) + 1, ["".join(parts).rstrip()]
            parts, length = [], 0


def _unwrapped_text(text: str) -> str:
    lines = text.splitlines()
    width = _wrapping_width(lines)
    return "\n\n".join(row[0] for _, row in _paragraphs(lines, width, "")) if width else text


def unwrapped(table: Table) -> Table:
    """Wrapped prose with its paragraphs whole, one a row for a single file. Other tables are unchanged."""

    def lines() -> Iterator[str]:
        return (row[0] for _, row in table)

    if table.prose == "files":
        return replace(
            table, batches=lambda: in_batches((n, [*row[:-1], _unwrapped_text(row[-1])]) for n, row in table)
        )
    if table.prose == "lines" and (width := _wrapping_width(lines())):
        note(table.notes, f"{table.name}: the lines are wrapped, so each paragraph is one text")
        return replace(table, batches=lambda: in_batches(_paragraphs(lines(), width, table.name)))
    return table
