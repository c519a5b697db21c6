"""Rows that wait in CSV files for the Cypher index, so that each table loads in one COPY."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO, NamedTuple

from kgbuild.graph.csvlines import csv_line
from kgbuild.graph.schema import EDGES, NODES, Rows

Table = tuple[str, str | None]  # its name and, for edges, the label that they end at

_COLUMNS = {label: list(properties) for label, properties in NODES.items()} | {
    name: ["from", "to", *edge.properties] for name, edge in EDGES.items()
}


class Lines(NamedTuple):
    """Some rows as CSV. Workers make them, so that the writer only appends."""

    digests: dict[str, str]  # of the documents among them
    tables: dict[Table, bytes]

    @classmethod
    def of(cls, graph: Rows) -> "Lines":
        lines: dict[Table, list[str]] = defaultdict(list)
        for name, rows in graph.items():
            columns = _COLUMNS[name]
            for row in rows:
                lines[name, row.get("to_label")].append(csv_line(row, columns))
        digests = {row["id"]: row["digest"] for row in graph.get("Document", ())}
        return cls(digests, {table: "".join(some).encode() for table, some in lines.items()})


class Spool:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.digests: dict[str, str] = {}
        self.files: dict[Table, Path] = {}

    def add(self, parts: Iterable[Lines]) -> None:
        self.folder.mkdir(exist_ok=True)
        with ExitStack() as stack:
            opened: dict[Table, BinaryIO] = {}
            for digests, tables in parts:
                self.digests |= digests
                for table, content in tables.items():
                    if table not in opened:
                        self.files[table] = self.folder / "{}-{}.csv".format(*table)
                        opened[table] = stack.enter_context(self.files[table].open("ab"))
                    opened[table].write(content)

    def offer(self, parts: Iterable[Lines]) -> None:
        """Add rows ahead of the build, which reads from the store whatever is not here."""
        try:
            self.add(parts)
        except OSError:
            self.clear()

    def clear(self) -> None:
        for path in self.files.values():
            path.unlink(missing_ok=True)
        self.digests, self.files = {}, {}
