"""The store: whole documents in, resolved rows out."""

from __future__ import annotations

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from kgbuild.errors import StoreError
from kgbuild.facts import stable_id
from kgbuild.graph.document import Json
from kgbuild.graph.rows import rows_of
from kgbuild.graph.schema import Row, Rows
from kgbuild.store import database
from kgbuild.store.records import Record, unpack

COUNTED = ("documents", "sentences", "facts", "asserted", "nested", "facets", "entities")


@contextmanager
def open_store(folder: Path, write: bool = False, create: bool = False) -> Iterator[Store]:
    """A writer holds the graph's lock. A reader sees one revision for as long as it is open."""
    try:
        with ExitStack() as stack:
            if create:
                _claim(folder)
            if write and (create or database.is_graph(folder)):
                stack.enter_context(database.writer_lock(folder))
            connection = stack.enter_context(closing(database.connect(folder, create)))
            if not write:
                connection.execute("BEGIN")
            yield Store(folder, connection)
    except sqlite3.Error as error:
        raise StoreError(f"{folder / database.FILE}: {error}") from error


def _claim(folder: Path) -> None:
    try:
        database.claim(folder)
    except OSError as error:
        raise StoreError(f"{folder}: cannot make a graph here: {error.strerror}") from error


class Store:
    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder = folder
        self._sql = connection

    def meta(self, key: str) -> str:
        """`graph` names this graph for good, and `revision` changes with every write."""
        value: str = self._sql.execute("SELECT value FROM meta WHERE key = ?", [key]).fetchone()[0]
        return value

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._sql:
            self._sql.execute("BEGIN IMMEDIATE")
            yield
            self._sql.execute(
                "UPDATE meta SET value = lower(hex(randomblob(8))) WHERE key = 'revision'"
            )

    def put(self, records: Sequence[Record]) -> None:
        """Add or replace whole documents, all or none."""
        with self._transaction():
            for r in records:
                self._sql.execute("DELETE FROM documents WHERE id = ?", [r.id])
                self._sql.execute(
                    "INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (r.id, r.source, r.record, r.fingerprint, r.digest, r.counts, r.content),
                )
                self._sql.executemany(
                    "INSERT INTO names VALUES (?, ?, ?, ?, ?)", [(r.id, *name) for name in r.names]
                )

    def fingerprint(self, document: str) -> str | None:
        row = self._sql.execute(
            "SELECT fingerprint FROM documents WHERE id = ?", [document]
        ).fetchone()
        return row[0] if row else None

    def digests(self) -> dict[str, str]:
        """Give a digest of each document's resolved rows."""
        return dict(self._sql.execute("SELECT id, digest FROM documents ORDER BY source, record"))

    def document(self, key: str) -> Json:
        (content,) = self._sql.execute(
            "SELECT content FROM documents WHERE id = ?", [key]
        ).fetchone()
        return unpack(content)

    def graphs(self, digests: dict[str, str] | None = None) -> Iterator[Rows]:
        """Give the rows of the documents in `digests`, or of all."""
        for key, digest in (self.digests() if digests is None else digests).items():
            yield rows_of(self.document(key) | {"digest": digest})

    def shared_entities(self) -> Iterator[Row]:
        votes = self._sql.execute(
            "SELECT entity, name, type, sum(count) FROM names GROUP BY 1, 2, 3 ORDER BY 1"
        )
        for entity, group in groupby(votes, itemgetter(0)):
            yield _entity_row(entity, [vote[1:] for vote in group])

    def counts(self) -> dict[str, int]:
        totals: Counter[str] = Counter()
        for (counts,) in self._sql.execute("SELECT counts FROM documents"):
            totals.update(json.loads(counts), documents=1)
        totals["entities"] += self._sql.execute(
            "SELECT count(DISTINCT entity) FROM names"
        ).fetchone()[0]
        return {key: totals[key] for key in COUNTED}


def _entity_row(entity: str, votes: list[tuple[str, str, int]]) -> Row:
    """The commonest name and type win, and ties go by the alphabet, so order cannot matter."""
    name = _commonest((name, count) for name, _, count in votes)
    type_ = _commonest((type_, count) for _, type_, count in votes)
    row = {"id": entity, "name": name, "type": type_, "aliases": sorted({v[0] for v in votes})}
    return row | {"kind": "Entity", "digest": stable_id(*row.values())}


def _commonest(votes: Iterable[tuple[str, int]]) -> str:
    totals: dict[str, int] = {}
    for value, count in votes:
        totals[value] = totals.get(value, 0) + count
    return min(totals, key=lambda value: (-totals[value], value))
