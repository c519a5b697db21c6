"""Read the days that a phrase of time covers. Nothing here knows today's date."""

import re
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Literal

from dateutil import parser
from dateutil.relativedelta import relativedelta

from kgbuild.label.amounts import number

Span = tuple[date, date]
Tense = Literal["past", "present", "future"]

_CALENDAR = parser.parserinfo()
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_CLOCK = r"\d{1,2}(?:[:.]\d\d)*\s?[ap]\.?m\b\.?|\d{1,2}:\d\d(?::\d\d)?|\b(?:utc|gmt|local time)\b"
_NOISE = re.compile(
    rf"\([^)]*\)|{_CLOCK}|,|\b(?:the|of|on|at|in|early|earlier|late|later|mid|sometime|noon|midnight"
    r"|start|end|beginning|middle|morning|afternoon|evening|night|year(?= \d{4}))\b-?"
)
_NIGHTS = re.compile(r"\b(?:this (?:morning|afternoon|evening)|tonight|(last) night)\b")
_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_RELATIVE = re.compile(r"(?:(this past|last|this|next|past) )?([a-z]+)")
_AGO = re.compile(r"(.+) (day|week|month|year)s? ago")
_RANGE = re.compile(r"\s(?:to|and|until|till|through)\s|\s?–\s?|(?<=^\d{4})-(?=\d{4}$)")


def period(words: str, today: date | None, tense: Tense) -> Span | None:
    """`today` is the document's date, which relative phrases need."""
    text = _NIGHTS.sub(lambda match: "yesterday" if match[1] else "today", words.lower())
    parts = [" ".join(_NOISE.sub(" ", part).split()) for part in _RANGE.split(text)]
    if (
        len(parts) == 2
        and (year := re.search(r" \d{4}$", parts[1]))
        and not re.search(r"\d{4}", parts[0])
    ):
        parts[0] += year[0]  # "from May to June 2019"
    try:
        spans = [_span(part, today, tense) for part in parts] if len(parts) <= 2 else [None]
    except (ValueError, OverflowError):  # 30 February, or a year outside the calendar
        return None
    first, last = spans[0], spans[-1]
    return (first[0], last[1]) if first and last and first[0] <= last[1] else None


def _span(text: str, today: date | None, tense: Tense) -> Span | None:
    if match := re.fullmatch(r"([12]\d\d0)'?s", text):
        return date(int(match[1]), 1, 1), date(int(match[1]) + 9, 12, 31)
    if match := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)[ -]century", text):
        return date(int(match[1]) * 100 - 99, 1, 1), date(int(match[1]) * 100, 12, 31)
    if re.search(r"\d", text):
        text = re.sub(rf"(?:last |this |next )?{_WEEKDAY} ", "", text)
    year, month, day = _parts(text)
    if year:
        return _whole(
            date(year, month or 1, day or 1), "day" if day else "month" if month else "year"
        )
    if today is None:
        return None
    if month:
        return _nearest(
            [
                _whole(date(today.year + n, month, day or 1), "day" if day else "month")
                for n in (-1, 0, 1)
            ],
            today,
            tense,
        )
    return _relative(text, today, tense)


@lru_cache(maxsize=10_000)
def _parts(text: str) -> tuple[int | None, int | None, int | None]:
    """Give the year, month and day that the text itself states, by parsing over two defaults."""
    if re.fullmatch(r"(?:1\d|20)\d\d", text):
        return int(text), None, None
    named = any(_CALENDAR.month(word.rstrip(".")) for word in text.split())
    if not named and not re.fullmatch(r"\d{4}-\d\d-\d\d", text):  # 01/02/2024 could be either
        return None, None, None
    try:
        one, two = (
            parser.parse(text, default=datetime(2000 + 4 * n, 1 + 2 * n, 1 + n), ignoretz=True)
            for n in (0, 1)
        )
    except (ValueError, OverflowError):
        return None, None, None
    stated = one.year == two.year and re.search(r"\d{4}", text)
    return one.year if stated else None, one.month, one.day if one.day == two.day else None


def _whole(day: date, unit: str) -> Span:
    starts = {
        "day": day,
        "week": day - timedelta(day.weekday()),
        "month": day.replace(day=1),
        "year": day.replace(month=1, day=1),
    }
    return starts[unit], starts[unit] + _steps(unit, 1) - timedelta(1)


def _steps(unit: str, count: int) -> relativedelta:
    return (
        count
        * {
            "day": relativedelta(days=1),
            "week": relativedelta(weeks=1),
            "month": relativedelta(months=1),
            "year": relativedelta(years=1),
        }[unit]
    )


def _nearest(spans: list[Span], today: date, tense: Tense) -> Span:
    if tense == "past":
        return max(span for span in spans if span[0] <= today)
    if tense == "future":
        return min(span for span in spans if span[1] >= today)
    return min(spans, key=lambda span: abs(span[0] - today))


def _relative(text: str, today: date, tense: Tense) -> Span | None:
    if text in _DAYS:
        return _whole(today + timedelta(_DAYS[text]), "day")
    if (ago := _AGO.fullmatch(text)) and (count := 1 if ago[1] in ("a", "an") else number(ago[1])):
        return _whole(today - _steps(ago[2], int(count)), ago[2])
    match = _RELATIVE.fullmatch(text)
    if not match:
        return None
    which, unit = match.groups()
    step = {"next": 1, "this": 0, None: 0}.get(which, -1)
    if unit in ("week", "month", "year"):
        return _whole(today + _steps(unit, step), unit) if which and which != "past" else None
    if re.fullmatch(_WEEKDAY, unit):
        days = (today + timedelta(n) for n in range(-7, 8))
        spans = [(day, day) for day in days if day.weekday() == _CALENDAR.weekday(unit)]
    elif month := _CALENDAR.month(unit):
        spans = [_whole(date(today.year + n, month, 1), "month") for n in (-1, 0, 1)]
    else:
        return None
    if step:
        spans = [span for span in spans if not span[0] <= today <= span[1]]
    return _nearest(spans, today, "past" if step < 0 else "future" if step else tense)


def bounds(connector: str | None, span: Span, is_range: bool) -> tuple[date | None, date | None]:
    """Apply a connector: "since May" has a start and no end."""
    start, end = span
    if is_range or connector in (
        None,
        "in",
        "on",
        "at",
        "during",
        "throughout",
        "for",
        "as of",
        "over",
        "around",
        "when",
        "of",
    ):
        return start, end
    if connector in ("since", "from", "starting", "beginning"):
        return start, None
    if connector in ("until", "till", "by", "to", "through", "up to", "up until"):
        return None, end
    if connector in ("before", "prior to", "ahead of") and start > date.min:
        return None, start - timedelta(1)
    if connector == "after" and end < date.max:
        return end + timedelta(1), None
    return None, None


def is_range(words: str) -> bool:
    return _RANGE.search(words) is not None
