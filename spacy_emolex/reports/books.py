"""Find a book's own text and its chapters."""

import re
from itertools import pairwise

_GUTENBERG_START = re.compile(r"^\*\*\* ?START OF .*$", re.MULTILINE)
_GUTENBERG_END = re.compile(r"^(?:\*\*\* ?END OF|End of (?:the )?Project Gutenberg)", re.MULTILINE)
_WORDS = r"one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty[-\w]*"
_HEADING = re.compile(
    r"^[ \t]*(?:#+ +)?"
    rf"(?:(?:CHAPTER|Chapter|STAVE|Stave|CANTO|Canto|ACT) +(\d+|[IVXLC]+\b|(?i:{_WORDS})\b)"
    r"|第([\d一二三四五六七八九十百零]+)[章回]).{0,80}$"
    r"|^#{1,2} +(.{1,80})$",
    re.MULTILINE,
)
_SHORTEST_CHAPTER = 120  # characters; headings closer than this are a table of contents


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
    found = [
        (match.start(), match.end(), match[match.lastindex or 0].strip()) for match in _HEADING.finditer(text)
    ]
    gaps = [after[0] - before[1] for before, after in pairwise(found)]
    crowded = [False, *(gap < _SHORTEST_CHAPTER for gap in gaps), False]
    names = [name for _, _, name in found]
    # The contents' last line has room after it, but is crowded from above and comes again later.
    return [
        (start, name)
        for i, (start, _, name) in enumerate(found)
        if not crowded[i + 1] and not (crowded[i] and name in names[i + 1 :])
    ]
