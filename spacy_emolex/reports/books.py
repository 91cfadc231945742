"""Find a book's own text and its chapters."""

import re

_GUTENBERG_START = re.compile(r"^\*\*\* ?START OF .*$", re.MULTILINE)
_GUTENBERG_END = re.compile(r"^(?:\*\*\* ?END OF|End of (?:the )?Project Gutenberg)", re.MULTILINE)
_NUMBER = r"\d+|[IVXLC]+\b|(?i:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty[-\w]*)\b"
_HEADING = re.compile(
    rf"^[ \t]*(?:#+ +)?(?:(?:CHAPTER|Chapter|STAVE|Stave|CANTO|Canto|ACT) +({_NUMBER})|第([\d一二三四五六七八九十百零]+)[章回])"
    r".{0,80}$|^#{1,2} +(.{1,80})$",
    re.MULTILINE,
)
_SHORTEST_CHAPTER = 120  # characters; headings closer than this are a table of contents


def without_licence(text: str) -> str:
    """Project Gutenberg's header and licence are no part of the story."""
    start = _GUTENBERG_START.search(text)
    end = _GUTENBERG_END.search(text, start.end()) if start else None
    return text[start.end() : end.start() if end else None] if start else text


def chapters(text: str) -> list[tuple[int, str]]:
    """Each chapter's offset and its number, or its title where it has no number."""
    found = [
        (match.start(), match.end(), match[match.lastindex or 0].strip()) for match in _HEADING.finditer(text)
    ]
    gaps = [after[0] - before[1] for before, after in zip(found, found[1:], strict=False)]
    crowded = [False, *(gap < _SHORTEST_CHAPTER for gap in gaps), False]
    names = [name for _, _, name in found]
    # The contents' last line has room after it, but is crowded from above and comes again later.
    return [
        (start, name)
        for i, (start, _, name) in enumerate(found)
        if not crowded[i + 1] and not (crowded[i] and name in names[i + 1 :])
    ]
