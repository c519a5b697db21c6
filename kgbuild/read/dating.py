"""Read a document's date, in its usual spellings."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import islice

from kgbuild.errors import InputError

_NUMERIC = re.compile(r"(\d\d?)([/-])(\d\d?)\2\d\d(?:\d\d)?\b")
_DOTTED = re.compile(r"\d\d?\.\s?\d\d?\.\s?\d\d")  # always day first
_DATELINE = re.compile(
    r"(?:(?:first )?(?:published|posted|dated?)(?: on)?:?\s+)?(.*\d{4}.*?)\.?", re.IGNORECASE
)
_SPREADSHEET_EPOCH = 25569  # the serial number of 1970-01-01


class AmbiguousDateError(ValueError):
    """The day and the month could be either way round."""


def day_first_in(values: Iterable[str]) -> bool | None:
    """Tell the order of day and month from any value that allows only one."""
    for match in filter(None, (_NUMERIC.match(value.strip()) for value in values)):
        if max(int(match[1]), int(match[3])) > 12:
            return int(match[1]) > 12
    return None


def iso_day(value: object, day_first: bool | None = None) -> str | None:
    """Give the day that a value names, or None if it names no single day."""
    text = str(value).strip()
    if re.fullmatch(r"\d{9,10}(?:\.\d+)?|\d{12,13}", text):  # Unix time
        return _from_seconds(float(text) / (1000 if len(text.partition(".")[0]) > 10 else 1))
    if re.fullmatch(r"[2-6]\d{4}(?:\.\d+)?", text):
        return _from_seconds((float(text) - _SPREADSHEET_EPOCH) * 86400)
    if (match := _NUMERIC.match(text)) and int(match[1]) != int(match[3]):
        own = day_first_in([text])
        if own is None and day_first is None:
            raise AmbiguousDateError(text)
        return _parsed(text, day_first if own is None else own)
    return _parsed(text, _DOTTED.match(text) is not None)


def stated_day(value: object) -> str:
    """Read a date that a user gives on purpose, and so must name one day."""
    try:
        day = iso_day(value)
    except AmbiguousDateError:
        day = None
    if day is None:
        raise InputError(f"the date {value} does not name one day; write it as 2019-03-12")
    return day


def _from_seconds(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).date().isoformat()


def _parsed(text: str, day_first: bool | None) -> str | None:
    from dateutil import parser

    if len(text) > 80 or not re.search(r"\d", text):
        return None
    try:  # a part that the text leaves out would show as a difference between the two
        days = {
            parser.parse(
                text,
                default=datetime(2000 + n, 1 + 2 * n, 1 + n),
                dayfirst=day_first,
                ignoretz=True,
            ).date()
            for n in (0, 1)
        }
    except (ValueError, OverflowError):
        return None
    return days.pop().isoformat() if len(days) == 1 else None


def dateline(text: str) -> str | None:
    """Find a line near the top that holds only a date, or "Published" and a date."""
    for line in islice(filter(None, map(str.strip, text[:1000].split("\n"))), 5):
        match = _DATELINE.fullmatch(line) if len(line) < 70 and not line.isdigit() else None
        try:
            if match and (day := iso_day(match[1])):
                return day
        except AmbiguousDateError:
            return None
    return None
