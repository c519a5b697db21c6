"""Open or create the SQLite file of a graph folder, and guard its one writer."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kgbuild.errors import StoreError

FORMAT_VERSION = 1
FILE, LOCK = "graph.sqlite", "writer.lock"
_APPLICATION_ID = 0x6B676264  # "kgbd"
_TABLES = f"""
    BEGIN;
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    INSERT INTO meta VALUES
        ('graph', lower(hex(randomblob(8)))), ('revision', lower(hex(randomblob(8)))),
        ('aliases', '');
    CREATE TABLE documents (
        id TEXT PRIMARY KEY, source TEXT NOT NULL, record TEXT, fingerprint TEXT NOT NULL,
        digest TEXT NOT NULL, counts TEXT NOT NULL, content BLOB NOT NULL);
    CREATE INDEX documents_source ON documents (source, record);
    -- A file is listed while all of its documents, and no others, are stored.
    CREATE TABLE files (source TEXT PRIMARY KEY, fingerprint TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE names (
        document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
        entity TEXT NOT NULL, name TEXT NOT NULL, key TEXT NOT NULL, type TEXT NOT NULL,
        shared INTEGER NOT NULL, votes INTEGER NOT NULL, facts INTEGER NOT NULL,
        PRIMARY KEY (document, entity, name)) WITHOUT ROWID;
    CREATE INDEX names_entity ON names (entity);
    CREATE INDEX names_key ON names (key);
    CREATE TABLE facts (
        number INTEGER PRIMARY KEY, document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
        id TEXT NOT NULL, words TEXT NOT NULL, asserted INTEGER NOT NULL, confidence REAL NOT NULL,
        labels TEXT NOT NULL, date_from TEXT, date_to TEXT);
    -- `weight` says how much a fact tells of a named entity or a concept.
    CREATE TABLE links (
        fact INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE, entity TEXT NOT NULL,
        weight REAL NOT NULL, concept INTEGER NOT NULL, PRIMARY KEY (fact, entity)) WITHOUT ROWID;
    CREATE INDEX links_entity ON links (entity, weight);
    CREATE INDEX facts_document ON facts (document);
    CREATE VIRTUAL TABLE search USING fts5 (
        words, content = facts, content_rowid = number, tokenize = 'porter unicode61');
    CREATE TRIGGER facts_deleted AFTER DELETE ON facts BEGIN
        INSERT INTO search (search, rowid, words) VALUES ('delete', old.number, old.words);
    END;
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    COMMIT;
"""


class BusyError(StoreError):
    """Another process is writing to the graph."""


def is_graph(folder: Path) -> bool:
    return (folder / FILE).is_file()


def claim(folder: Path) -> None:
    """Make sure that `folder` is a graph or may become one."""
    if is_graph(folder):
        return
    if folder.exists() and (not folder.is_dir() or {p.name for p in folder.iterdir()} - {LOCK}):
        raise StoreError(f"{folder}: this exists and is not a kgbuild graph; name another with -g")
    folder.mkdir(parents=True, exist_ok=True)


def connect(folder: Path, create: bool) -> sqlite3.Connection:
    missing = StoreError(f"{folder}: there is no graph here; build one with `kgbuild ingest PATH`")
    if not create and not is_graph(folder):
        raise missing
    connection = sqlite3.connect(folder / FILE, isolation_level=None, timeout=30)
    try:
        application, version, pages = (
            connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "schema_version")
        )
        if not pages and not create:
            raise missing
        if not pages:
            connection.execute("PRAGMA journal_mode = WAL")  # readers never wait for the writer
            connection.executescript(_TABLES)
        elif application != _APPLICATION_ID:
            raise StoreError(f"{folder}: this is not a kgbuild graph; name another with -g")
        elif version > FORMAT_VERSION:
            raise StoreError(
                f"{folder}: this graph has format {version}, and this kgbuild reads up to "
                f"{FORMAT_VERSION}; upgrade kgbuild"
            )
        connection.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def writer_lock(folder: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(folder / LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise BusyError(
            f"{folder}: another kgbuild is writing to this graph; try again when it has finished"
        ) from None
    try:
        yield
    finally:
        lock.release()
