"""Read a column of dates, refusing to guess between day-first and month-first."""

import re
from collections.abc import Callable
from datetime import date, datetime, timezone

from ..base.errors import EmolexError

_DAYS = ["%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%d.%m.%Y", "%d-%m-%Y", "%m-%d-%Y", "%Y/%m/%d"]
_DAYS += ["%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y", "%d-%b-%Y", "%d-%b-%y"]
_FORMATS = ["%Y", "%Y-%m", "%a %b %d %H:%M:%S %z %Y"]
_FORMATS += [day + time for day in _DAYS for time in ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")]


def _iso(text: str) -> datetime:
    if re.fullmatch(r"\d{9,10}(\.\d+)?", text):
        return datetime.fromtimestamp(float(text), timezone.utc)
    # Python 3.10 reads only the strictest form.
    return datetime.fromisoformat(
        re.sub(r"\.\d+", "", re.sub(r"([-+]\d\d)(\d\d)$", r"\1:\2", text.replace("Z", "+0000")))
    )


def _parser(pattern: str) -> Callable[[str], datetime]:
    return lambda text: datetime.strptime(text, pattern)


def date_text(cell: object) -> str:
    return cell.isoformat() if isinstance(cell, date) else str(cell).strip()


def parse_dates(places: dict[str, str], pattern: str | None) -> dict[str, float]:
    """Each distinct date -> seconds since 1970. One format must fit them all.

    places: date -> where it first stands, for messages. A time with no zone is taken as UTC.
    """
    readings, failures = [], []
    for parse in [_parser(pattern)] if pattern else [_iso, *map(_parser, _FORMATS)]:
        seconds: dict[str, float] = {}
        for text in places:
            try:
                moment = parse(text)
            except (ValueError, re.error):
                failures.append((len(seconds), text))
                break
            seconds[text] = moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp()
        else:
            readings.append(seconds)
    if not readings:
        text = max(failures)[1]
        raise EmolexError(f"{places[text]}: {text[:40]!r} is not a date like the others; see --date-format")
    for text in places:
        if any(reading[text] != readings[0][text] for reading in readings[1:]):
            raise EmolexError(
                f"{places[text]}: {text!r} is ambiguous: the day or the month may come first. "
                "Say which with --date-format, such as %d/%m/%Y."
            )
    return readings[0]
