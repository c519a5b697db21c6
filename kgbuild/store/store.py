"""The store: whole documents in, resolved rows out."""

from __future__ import annotations

import json
import sqlite3
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from kgbuild.errors import QueryError, StoreError
from kgbuild.facts import stable_id
from kgbuild.graph.document import Json
from kgbuild.graph.rows import rows_of
from kgbuild.graph.schema import Row, Rows
from kgbuild.resolve.aliases import Aliases
from kgbuild.store import database
from kgbuild.store.records import Columns, Record, pack, unpack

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

    @cached_property
    def aliases(self) -> Aliases:
        return Aliases.read(self.meta("aliases"), str(self.folder))

    def put(self, records: Iterable[Record]) -> None:
        """Add or replace whole documents, all or none."""
        with self._transaction():
            for record in records:
                self._sql.execute("DELETE FROM files WHERE source = ?", [record.source])
                self._put(record)

    def _put(self, r: Record) -> None:
        sql = self._sql
        sql.execute("DELETE FROM documents WHERE id = ?", [r.id])
        self._insert(
            "documents", [(r.id, r.source, r.record, r.fingerprint, r.digest, r.counts, r.content)]
        )
        first = self._number("SELECT coalesce(max(number), 0) + 1 FROM facts")
        self._insert("names", [(r.id, *name) for name in r.names])
        self._insert("facts", [(number, r.id, *fact) for number, fact in enumerate(r.facts, first)])
        self._insert("links", [(first + at, *link) for at, *link in r.links])
        sql.execute(
            "INSERT INTO search (rowid, words) SELECT number, words FROM facts WHERE number >= ?",
            [first],
        )

    def _insert(self, table: str, rows: Sequence[Columns]) -> None:
        if rows:
            self._sql.executemany(
                f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows
            )

    def remove(self, keys: Collection[str]) -> None:
        if not keys:
            return
        rows = [(key,) for key in keys]
        with self._transaction():
            self._sql.executemany(
                "DELETE FROM files WHERE source = (SELECT source FROM documents WHERE id = ?)", rows
            )
            self._sql.executemany("DELETE FROM documents WHERE id = ?", rows)

    def set_aliases(self, text: str, where: str) -> None:
        """Replace the user's aliases, and derive anew whatever they change."""
        aliases = Aliases.read(text, where)
        with self._transaction():
            self._sql.execute("UPDATE meta SET value = ? WHERE key = 'aliases'", [text])
            for key, digest in self.digests().items():
                record = pack(self._extracted(key), self.fingerprint(key) or "", aliases)
                if record.digest != digest:
                    self._put(record)
        self.aliases = aliases

    def mark_files(self, fingerprints: Mapping[str, str]) -> None:
        """Note files that are wholly stored, so that they need not be read again."""
        with self._sql:
            self._sql.execute("BEGIN")
            self._sql.executemany("REPLACE INTO files VALUES (?, ?)", fingerprints.items())

    def file_fingerprints(self) -> dict[str, str]:
        return dict(self._sql.execute("SELECT source, fingerprint FROM files"))

    def fingerprint(self, key: str) -> str | None:
        row = self._sql.execute("SELECT fingerprint FROM documents WHERE id = ?", [key]).fetchone()
        return row[0] if row else None

    def sources(self) -> dict[str, dict[str, str | None]]:
        """Give each source's documents: their ids and their records."""
        found: dict[str, dict[str, str | None]] = {}
        for key, source, record in self._sql.execute("SELECT id, source, record FROM documents"):
            found.setdefault(source, {})[key] = record
        return found

    def digests(self) -> dict[str, str]:
        """Give a digest of each document, as the aliases leave it."""
        return dict(self._sql.execute("SELECT id, digest FROM documents ORDER BY source, record"))

    def _extracted(self, key: str) -> Json:
        row = self._sql.execute("SELECT content FROM documents WHERE id = ?", [key]).fetchone()
        if row is None:
            raise QueryError(f"{self.folder} has no document {key}")
        try:
            return unpack(row[0])
        except zlib.error:
            raise StoreError(
                f"{self.folder}: document {key} is damaged; remove it and ingest it again"
            ) from None

    def document(self, key: str) -> Json:
        return self.aliases.apply(self._extracted(key))

    def graphs(self, digests: dict[str, str] | None = None) -> Iterator[Rows]:
        """Give the rows of the documents in `digests`, or of all."""
        for key, digest in (self.digests() if digests is None else digests).items():
            yield rows_of(self.document(key), digest)

    def shared_entities(self) -> Iterator[Row]:
        votes = self._sql.execute(
            "SELECT entity, name, type, sum(votes) FROM names WHERE shared GROUP BY "
            "1, 2, 3 ORDER BY 1"
        )
        for entity, group in groupby(votes, itemgetter(0)):
            row = entity_row(entity, [vote[1:] for vote in group])
            row["iri"] = self.aliases.iris.get(entity)
            yield row | {"kind": "Entity", "digest": stable_id(*row.values())}

    def select(self, query: str, *values: object) -> list[Any]:
        return self._sql.execute(query, values).fetchall()

    def size(self) -> int:
        """Give the bytes that the store takes."""
        return self._number(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )

    def _number(self, query: str) -> int:
        return int(self._sql.execute(query).fetchone()[0])

    def counts(self) -> dict[str, int]:
        totals: Counter[str] = Counter()
        for (counts,) in self._sql.execute("SELECT counts FROM documents"):
            totals.update(json.loads(counts), documents=1)
        totals["entities"] += self._number("SELECT count(DISTINCT entity) FROM names WHERE shared")
        return {key: totals[key] for key in COUNTED}


def entity_row(entity: str, votes: Sequence[tuple[str, str, int]]) -> Row:
    """The commonest name and type win, and ties go by the alphabet, so order cannot matter."""
    name = _commonest((name, count) for name, _, count in votes)
    type_ = _commonest((type_, count) for _, type_, count in votes)
    return {"id": entity, "name": name, "type": type_, "aliases": sorted({v[0] for v in votes})}


def _commonest(votes: Iterable[tuple[str, int]]) -> str:
    totals: dict[str, int] = {}
    for value, count in votes:
        totals[value] = totals.get(value, 0) + count
    return min(totals, key=lambda value: (-totals[value], value))
