"""Read JSON, JSON Lines, CSV and TSV: a document for each record."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

from kgbuild.errors import InputError
from kgbuild.read.decoding import lines, whole_text
from kgbuild.read.limits import MAX_LINE_CHARS
from kgbuild.read.records import TEXT_FIELDS, Read, Reading, Record, documents, field_key

_DELIMITERS = ",;\t|"


def _record(value: object, where: str) -> Record | InputError:
    if isinstance(value, dict | str):
        return where, {"text": value} if isinstance(value, str) else value
    return InputError(f"{where}: expected an object with a text field")


def _json_records(
    numbered: Iterable[tuple[int, str]], source: str
) -> Iterator[Record | InputError]:
    for number, line in numbered:
        try:
            if line.strip():
                yield _record(json.loads(line, strict=False), f"{source}:{number}")
        except RecursionError:
            yield InputError(f"{source}:{number}: this JSON is nested too deeply")
        except ValueError as error:
            yield InputError(f"{source}:{number}: this is not JSON: {getattr(error, 'msg', error)}")


def json_lines(file: BinaryIO, source: str, reading: Reading) -> Read:
    rest = enumerate(lines(file, source), 1)
    first = list(islice(((number, line) for number, line in rest if line.strip()), 1))
    if first and (first[0][1].strip() == "{" or first[0][1].lstrip().startswith("[")):
        file.seek(0)  # it is plain JSON under the other name
        return json_file(file, source, reading)
    return documents(_json_records(chain(first, rest), source), source, reading)


def json_file(file: BinaryIO, source: str, reading: Reading) -> Read:
    text, decoder = whole_text(file, source), json.JSONDecoder(strict=False)
    values, position, space = [], 0, re.compile(r"\s*")
    try:  # several values, one after another, are JSON Lines under the other name
        while (position := space.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            value, position = decoder.raw_decode(text, position)
            values.append(value)
    except RecursionError:
        raise InputError(f"{source}: this JSON is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{source}: this is not JSON: {error}") from None
    items = _items(values[0], reading) if len(values) == 1 else values
    records = (_record(item, f"{source}: record {at}") for at, item in enumerate(items, 1))
    return documents(records, source, reading)


def _items(value: object, reading: Reading) -> list[object]:
    """Find the records in a list, in {"articles": [...]}, or in a single object."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    wanted = (field_key(reading.text_field),) if reading.text_field else TEXT_FIELDS
    if any(field_key(key) in wanted and isinstance(inner, str) for key, inner in value.items()):
        return [value]
    lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if not lists and len(value) > 1 and all(isinstance(inner, dict) for inner in value.values()):
        return [{"id": key} | inner for key, inner in value.items()]
    return max(lists, key=lambda items: len(str(items)), default=[value])


def _width(head: list[str], delimiter: str) -> tuple[int, int]:
    """Give how many of the first rows have the commonest number of cells, and that number."""
    widths = Counter(
        len(row) for row in csv.reader(head, delimiter=delimiter) if any(map(str.strip, row))
    )
    count, width = max(((count, width) for width, count in widths.items()), default=(0, 1))
    header = next((row for row in csv.reader(head, delimiter=delimiter) if len(row) == width), [])
    return (count, width) if width > 1 and header else (0, 1)


def _csv_records(text: Iterator[str], source: str) -> Iterator[Record | InputError]:
    head = list(islice(text, 200))
    delimiter = max(_DELIMITERS, key=lambda candidate: _width(head, candidate))
    if not _width(head, delimiter)[0]:
        delimiter = "\t"  # one column, whose commas belong to its text
    width = _width(head, delimiter)[1]
    rows = csv.reader(
        chain(head, text), delimiter=delimiter, skipinitialspace=True, strict=delimiter != "\t"
    )
    header: list[str] = []
    try:
        for row in rows:
            filled = [cell for cell in row if cell.strip()]
            where = f"{source}:{rows.line_num}"
            if not filled or [cell.strip() for cell in row] == header:
                continue
            if not header and _is_above_header(row, filled, width):
                continue
            if not header and all(len(cell.split()) <= 5 for cell in filled):
                header = [cell.strip() for cell in row]
            elif not header:
                raise InputError(f"{where}: this table has no header; add a row of column names")
            elif any(map(str.strip, row[len(header) :])):
                yield InputError(
                    f"{where}: this row has more cells than the header; quote the text"
                )
            else:
                yield where, dict.fromkeys(header, "") | dict(zip(header, row, strict=False))
    except csv.Error as error:
        raise InputError(f"{source}:{rows.line_num}: {error}; check its quotation marks") from None


def _is_above_header(row: list[str], filled: list[str], width: int) -> bool:
    """Say whether a row is a title, a note or a spreadsheet's "sep=" line."""
    if any(field_key(cell) in TEXT_FIELDS for cell in filled):
        return False
    return row[0].startswith(("sep=", "#")) or len(row) < width or 2 * len(filled) <= width


def csv_file(file: BinaryIO, source: str, reading: Reading) -> Read:
    csv.field_size_limit(MAX_LINE_CHARS)
    return documents(_csv_records(lines(file, source), source), source, reading)
