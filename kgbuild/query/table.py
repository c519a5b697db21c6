"""The answer to a query."""

from collections.abc import Iterable, Sequence
from typing import Any


class Table(list[dict[str, Any]]):
    """A dict for each row. `columns` holds the names even when there are no rows."""

    def __init__(self, columns: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
        self.columns = list(columns)
        for at, name in enumerate(columns):
            if name in columns[:at]:
                self.columns[at] = f"{name}_{at + 1}"
        super().__init__(dict(zip(self.columns, row, strict=True)) for row in rows)
