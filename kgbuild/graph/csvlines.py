"""Rows as CSV for bulk loaders, which tell a null from an empty text by its quotation marks."""

from collections.abc import Iterable

from kgbuild.graph.schema import Row

LIST_SEPARATOR = "\x1f"  # the tokeniser keeps control characters out of names


def csv_line(row: Row, columns: Iterable[str]) -> str:
    """Quote all but nulls, which the csv module cannot do before Python 3.12."""
    cells = []
    for value in map(row.get, columns):
        if value is None:
            cells.append("")
        elif type(value) is str:
            cells.append('"' + value.replace('"', '""') + '"')
        elif type(value) is list:
            cells.append('"' + LIST_SEPARATOR.join(value).replace('"', '""') + '"')
        else:
            cells.append(str(value).lower())
    return ",".join(cells) + "\n"
