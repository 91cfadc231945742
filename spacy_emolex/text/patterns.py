"""Patterns that need the `regex` package. Plain text needs none, and its import takes 10 ms."""

from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex


@lru_cache(maxsize=64)
def compiled(pattern: str) -> "regex.Pattern[str]":
    """With Unicode's properties, and operations on sets."""
    import regex

    return regex.compile(pattern, regex.V1)
