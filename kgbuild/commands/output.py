"""Print data to standard output, and messages to standard error."""

import csv
import re
import sys
from collections.abc import Sequence
from typing import Any

import click

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")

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


def fail_if_any(failures: Sequence[Exception]) -> None:
    for failure in failures:
        say(f"Error: {failure}")
    if failures:
        sys.exit(1)


def print_table(columns: Sequence[str], rows: Sequence[Sequence[Any]], format_: str) -> None:
    if format_ == "jsonl":
        from kgbuild.graph.document import json_line

        sys.stdout.writelines(json_line(dict(zip(columns, row, strict=True))) for row in rows)
    elif format_ == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows([_csv_cell(value) for value in row] for row in (columns, *rows))
    elif rows:
        _draw(columns, rows)
    else:
        say("No rows.")


def _draw(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        table.add_column(Text(column), overflow="fold")
    for row in rows:
        table.add_row(*(Text(harmless(_readable(value))) for value in row))
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)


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
    text = _readable(value)
    return "'" + text if _FORMULA.match(text) else text
