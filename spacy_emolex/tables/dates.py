"""Read a column of dates, refusing to guess between day-first and month-first."""

import re
from contextlib import suppress
from datetime import datetime, timezone

from dateutil import parser

from ..base.errors import EmolexError

_EPOCH = re.compile(r"\d{9,10}(\.\d+)?|(?P<milliseconds>(?:\d{13}|(?!19|20)\d{12})(\.\d+)?)").fullmatch
_DAY_AND_MONTH = re.compile(r"(?<![\d/.:-])(\d\d?)([-/. ])(\d\d?)\2\d{2,4}(?![\d:])").search
_IN_DOUBT = re.compile(r"(?:\d{5,7}|\d\d-\d\d-\d\d)(?![\d-])").match  # a serial number; a year at either end


def _offset(zone: str | None, seconds: int | None) -> int:
    if zone and seconds is None:
        raise ValueError(zone)  # a name such as CST stands for several
    return seconds or 0


def _moment(text: str, day_first: bool) -> datetime:
    if epoch := _EPOCH(text):
        return datetime.fromtimestamp(float(text) / (1000 if epoch["milliseconds"] else 1), timezone.utc)
    with suppress(ValueError):
        return datetime.fromisoformat(text.replace("Z", "+00:00"))  # far faster, and the commonest
    # The parser would read "GMT+2" as two hours behind, and swap a day and month that do not fit.
    text, pair = re.sub(r"(?:GMT|UTC)(?=[-+])", "", text), _DAY_AND_MONTH(text)
    moment = parser.parse(text, default=datetime.min, dayfirst=day_first and bool(pair), tzinfos=_offset)
    if moment.year < 1000 or _IN_DOUBT(text) or (pair and moment.day != int(pair[1 if day_first else 3])):
        raise ValueError(text)
    return moment


def _day_comes_first(places: dict[str, str]) -> bool:
    found = {text: (int(m[1]), m[2], int(m[3])) for text in places if (m := _DAY_AND_MONTH(text))}
    if plain := [first > 12 for first, _, second in found.values() if max(first, second) > 12]:
        return plain[0]
    if doubtful := [text for text, (first, mark, second) in found.items() if first != second and mark != "."]:
        raise EmolexError(
            f"{places[doubtful[0]]}: {doubtful[0]!r} is ambiguous: the day or the month may come first. "
            "Say which with --date-format, such as %d/%m/%Y."
        )
    return True


def parse_dates(places: dict[str, str], pattern: str | None) -> dict[str, float]:
    """From date -> where it first stands, to date -> seconds since 1970. With no zone, a time is UTC."""
    seconds, day_first = {}, not pattern and _day_comes_first(places)
    for text, place in places.items():
        try:
            moment = datetime.strptime(text, pattern) if pattern else _moment(text, day_first)
            seconds[text] = moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp()
        except (ValueError, ArithmeticError, re.error):
            raise EmolexError(f"{place}: {text[:40]!r} is no date like the rest; see --date-format") from None
    return seconds
