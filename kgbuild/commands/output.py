"""Print data to standard output, and messages to standard error."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any

import click

from kgbuild.query.table import Table

MAX_DRAWN_ROWS, MAX_PADDING = 500, 100
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\n]")

table_format = click.option(
    "--format",
    "format_",
    type=click.Choice(["table", "jsonl", "csv"]),
    default="table",
    show_default=True,
)


def say(message: str) -> None:
    click.echo(harmless(message), err=True)


def harmless(text: str) -> str:
    """Keep a document's control characters from steering the terminal."""
    return _CONTROL.sub("\ufffd", text)


def count(number: int, noun: str) -> str:
    plural = noun[:-1] + "ies" if noun.endswith("ty") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def list_errors(failures: Sequence[Exception]) -> None:
    for failure in failures:
        say(f"Error: {failure}")


def say_left_out(kinds: Counter[str]) -> None:
    if kinds:
        commonest = ", ".join(kind or "no extension" for kind, _ in kinds.most_common(5))
        say(f"Left out {count(kinds.total(), 'file')} of other kinds ({commonest}).")


def print_table(table: Table, format_: str) -> None:
    rows = [list(row.values()) for row in table]
    if format_ == "jsonl":
        from kgbuild.graph.document import json_line

        sys.stdout.writelines(map(json_line, table))
    elif format_ == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows([_csv_cell(value) for value in row] for row in (table.columns, *rows))
    elif rows:
        cells = [
            [harmless(" ".join(_readable(value).split())) for value in row]
            for row in (table.columns, *rows)
        ]
        (_draw if sys.stdout.isatty() and len(rows) <= MAX_DRAWN_ROWS else _align)(cells)
    else:
        say("No rows.")


def _draw(cells: list[list[str]]) -> None:
    """Wrap the columns to the terminal's width."""
    from rich import box, console, table, text

    drawn = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in cells[0]:
        drawn.add_column(text.Text(column), overflow="fold")
    for row in cells[1:]:
        drawn.add_row(*map(text.Text, row))
    console.Console().print(drawn)


def _align(cells: list[list[str]]) -> None:
    """Keep each row on one line, for pipes and long answers."""
    widths = [min(max(map(len, column)), MAX_PADDING) for column in zip(*cells, strict=True)]
    for row in (cells[0], ["-" * width for width in widths], *cells[1:]):
        sys.stdout.write("  ".join(map(str.ljust, row, widths)).rstrip() + "\n")


def _readable(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_readable, value))
    if isinstance(value, dict) and "kind" in value:
        name = value.get("name") or value.get("text") or value.get("source")
        qualified = " [not asserted]" if value.get("asserted") is False else ""
        return f"({value['kind']}: {name}{qualified})"
    if isinstance(value, dict) and "role" in value:
        words = (value.get(key) for key in ("role", "label", "connector", "cue"))
        return f"[{' '.join(filter(None, words))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def _csv_cell(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    text = _readable(value).replace("\r", "\n")
    return "'" + text if _FORMULA.match(text) else text
