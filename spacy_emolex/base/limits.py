"""Sizes past which input is refused. docs/limits.md explains them."""

from .errors import EmolexError

TEXT_CHARS = 20_000_000  # one text or one cell: sixteen times Moby Dick
DECOMPRESSED_BYTES = 64 * 2**30
COMPRESSION_RATIO = 500  # text compresses about 4 times; only a run of one byte nears gzip's 1,030
WORKBOOK_BYTES = 2**30  # a workbook is unpacked in memory
SHEET_CELLS = 5_000_000  # a sheet may span this many cells,
SHEET_SPARSENESS = 50  # and this many more for each that is filled
JSON_CHARS = 250_000_000  # a JSON array is read whole
LEXICON_BYTES = 2**30
LEXICON_TERMS = 5_000_000
LEXICON_EMOTIONS = 1_000


def check_text(length: int, where: str = "A text", limit: int = 0) -> None:
    if length > (limit := limit or TEXT_CHARS):
        raise EmolexError(f"{where} is over the limit of {limit:,} characters. Split it into parts.")


def check_lexicon(terms: int, emotions: int) -> None:
    if terms > LEXICON_TERMS or emotions > LEXICON_EMOTIONS or 4 * terms * emotions > LEXICON_BYTES:
        raise EmolexError(
            f"{terms:,} terms by {emotions:,} emotions is over the limit for a lexicon: "
            f"{LEXICON_TERMS:,} terms, {LEXICON_EMOTIONS:,} emotions and {LEXICON_BYTES >> 20:,} MiB"
        )
