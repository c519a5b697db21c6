"""Make documents of records with named fields: JSON objects, table rows and front matter."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from kgbuild.errors import InputError
from kgbuild.facts import Document
from kgbuild.read.dating import AmbiguousDateError, day_first_in, iso_day

SAMPLE = 200  # records that decide which field is the text, and the order of day and month
TEXT_FIELDS = (
    *("text", "fulltext", "articletext", "articlebody", "bodytext", "maintext", "pagecontent"),
    *("body", "content", "contents", "article"),
)
_FIELDS = {
    "record": ("id", "docid", "documentid", "articleid", "uuid"),
    "title": ("title", "headline", "heading", "subject"),
    "url": ("url", "link", "uri", "sourceurl", "weburl"),
    "date": (
        *("date", "published", "publishedat", "publisheddate", "publishdate", "datepublished"),
        *("publicationdate", "pubdate", "datetime", "timestamp", "createdat", "created"),
    ),
}

Record = tuple[str, Mapping[str, Any]]  # where it is, and its fields
Read = Iterator[Document | InputError]


@dataclass(frozen=True)
class Reading:
    """The user's answers to what a file leaves open."""

    text_field: str | None = None
    day_first: bool | None = None


def field_key(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name).lower())


def _flat(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Give fields by key, with those of nested objects as "meta.date" and, failing that, "date"."""
    nested = {
        field_key(f"{prefix}{name}"): value
        for outer, inner in fields.items()
        if isinstance(inner, dict)
        for name, value in inner.items()
        for prefix in ("", outer)
    }
    return nested | {field_key(k): v for k, v in fields.items() if not isinstance(v, dict)}


def _string(value: object) -> str:
    if isinstance(value, list):
        return "\n\n".join(item for item in value if isinstance(item, str))
    return "" if value is None or isinstance(value, dict) else str(value)


def _field(fields: Mapping[str, Any], name: str) -> str | None:
    return next(filter(None, (_string(fields.get(key)).strip() for key in _FIELDS[name])), None)


def metadata(fields: Mapping[str, Any], where: str, day_first: bool | None) -> dict[str, Any]:
    flat = _flat(fields)
    try:
        date = iso_day(_field(flat, "date"), day_first)
    except AmbiguousDateError as error:
        raise InputError(
            f"{where}: the date {error} could be either way round; add --day-first or --month-first"
        ) from None
    return {"title": _field(flat, "title"), "url": _field(flat, "url"), "date": date}


def _text_field(sample: Sequence[Mapping[str, Any]], source: str, chosen: str | None) -> str:
    flats = [_flat(fields) for fields in sample]
    words: Counter[str] = Counter()
    for flat in flats:
        words.update({key: len(_string(value).split()) for key, value in flat.items()})
    names = ", ".join(islice(dict.fromkeys(str(name) for fields in sample for name in fields), 20))
    if chosen and field_key(chosen) not in words:
        raise InputError(f"{source}: no field is named {chosen}; it has {names}")
    if known := field_key(chosen or "") or max(TEXT_FIELDS, key=words.__getitem__) * any(
        map(words.get, TEXT_FIELDS)
    ):
        return known
    (longest, most), (_, second) = [*words.most_common(2), ("", 0), ("", 0)][:2]
    if most < 3 * len(sample) or most < 2 * second:
        raise InputError(
            f"{source}: no field is plainly the text; name one with --text-field ({names})"
        )
    return longest


def documents(records: Iterable[Record | InputError], source: str, reading: Reading) -> Read:
    rest = iter(records)
    first = list(islice(rest, SAMPLE))
    sample = [record[1] for record in first if not isinstance(record, InputError)]
    field = _text_field(sample, source, reading.text_field) if sample else ""
    day_first = reading.day_first
    if day_first is None:
        day_first = day_first_in(_field(_flat(fields), "date") or "" for fields in sample)
    seen: Counter[str] = Counter()
    for number, record in enumerate(chain(first, rest), 1):
        if isinstance(record, InputError):
            yield record
            continue
        where, flat = record[0], _flat(record[1])
        name = _field(flat, "record") or str(number)
        seen[name] += 1
        try:
            if field not in flat:
                raise InputError(f"{where}: this record has no {reading.text_field or field} field")
            if text := _string(flat[field]).replace("\r\n", "\n").strip():
                unique = name if seen[name] == 1 else f"{name}~{seen[name]}"
                yield Document(source, text, unique, **metadata(record[1], where, day_first))
        except InputError as error:
            yield error
