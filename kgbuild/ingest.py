"""Bring a graph up to date with some files."""

import hashlib
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from kgbuild.errors import InputError, KgbuildError
from kgbuild.facts import Document, stable_id
from kgbuild.graph.document import as_json
from kgbuild.graph.rows import rows_of
from kgbuild.options import Options, fingerprint
from kgbuild.read import files
from kgbuild.read.records import Reading
from kgbuild.resolve.aliases import Aliases
from kgbuild.store.records import Record, fingerprint_of, pack
from kgbuild.store.spool import Lines, Spool
from kgbuild.store.store import Store
from kgbuild.workers import BOOK_CHARS, map_documents

COMMIT_SECONDS = 1.0  # the most work that a crash can cost

Progress = Callable[[float, int], None]  # the share of the files read, and the documents stored
Prepared = tuple[Record, Lines]  # a document, for the store and for its index


@dataclass
class Report:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    failures: list[InputError] = field(default_factory=list)
    other_kinds: Counter[str] = field(default_factory=Counter)  # files left out, by extension


def prepare(options: Options, pipeline_id: str, aliases: Aliases, document: Document) -> Prepared:
    from kgbuild import pipeline  # slow to load, and a run with nothing to do never needs it

    if fingerprint(options) != pipeline_id:
        raise KgbuildError(
            "a worker has another version of kgbuild; install the same one everywhere"
        )
    extraction = as_json(pipeline.run(document, options))
    record = pack(extraction, fingerprint_of(document, pipeline_id), aliases)
    is_book = len(document.text) > BOOK_CHARS  # its rows wait until its trees are out of memory
    return record, Lines.of({} if is_book else rows_of(extraction, record.digest))


class Ingest:
    """One run over a listing of files."""

    def __init__(
        self, store: Store, spool: Spool, options: Options, reading: Reading, progress: Progress
    ) -> None:
        self._store, self._spool = store, spool
        self._options, self._reading, self._progress = options, reading, progress
        self._root = store.folder.resolve().parent
        self._pipeline = fingerprint(options)
        self._stored = store.sources()
        self._report = Report()
        self._whole: dict[str, str] = {}  # the fingerprint of each file that was read with no error
        self._gone: dict[str, set[str]] = {}  # the documents that each such file no longer has
        self._share = 0.0

    def run(
        self, listing: files.Listing, jobs: int | None, cluster: str | None, prune: Sequence[Path]
    ) -> Report:
        report = self._report
        report.other_kinds, report.failures = listing.other_kinds, list(listing.failures)
        work = partial(prepare, self._options, self._pipeline, self._store.aliases)
        pending: list[Prepared] = []
        committed = time.monotonic()
        try:
            for document, outcome in map_documents(
                work, self._changed(listing.files), jobs, cluster
            ):
                if isinstance(outcome, InputError):
                    report.failures.append(outcome)
                    self._whole[document.source] = ""
                else:
                    pending.append(outcome)
                if time.monotonic() - committed > COMMIT_SECONDS:
                    self._commit(pending)
                    committed = time.monotonic()
                self._progress(self._share, report.added + report.updated + len(pending))
        finally:
            self._commit(pending)
        whole = {source: stamp for source, stamp in self._whole.items() if stamp}
        gone = {key for source in whole for key in self._gone[source]} | self._missing(prune)
        self._store.remove(gone)
        self._store.mark_files(whole)
        report.removed = len(gone)
        return report

    def _changed(self, paths: list[Path]) -> Iterator[Document]:
        known = self._store.file_fingerprints()
        for done, path in enumerate(paths):
            self._share = done / len(paths)
            source, stamp = files.source_of(path, self._root), self._file_fingerprint(path)
            gone = set(self._stored.get(source, ()))
            if known.get(source) == stamp:
                self._report.unchanged += len(gone)
                continue
            self._whole[source], self._gone[source] = stamp, gone
            for item in files.read(path, self._root, self._reading):
                if isinstance(item, InputError):
                    self._report.failures.append(item)
                    self._whole[source] = ""
                    continue
                gone.discard(item.id)
                if self._store.fingerprint(item.id) == fingerprint_of(item, self._pipeline):
                    self._report.unchanged += 1
                else:
                    yield item

    def _file_fingerprint(self, path: Path) -> str:
        """Give none for standard input, or for a file whose error its reader will report."""
        try:
            if path != files.STANDARD_INPUT and path.is_file():
                with path.open("rb") as file:
                    content = hashlib.file_digest(file, "sha256").hexdigest()
                return stable_id(self._pipeline, self._reading, content)
        except OSError:
            pass
        return ""

    def _commit(self, pending: list[Prepared]) -> None:
        if pending:
            records, lines = zip(*pending, strict=True)
            pending.clear()
            self._store.put(records)
            self._spool.offer(lines)
            known = sum(record.id in self._stored.get(record.source, ()) for record in records)
            self._report.updated += known
            self._report.added += len(records) - known

    def _missing(self, paths: Sequence[Path]) -> set[str]:
        """Give the documents under `paths` whose files are surely gone, and not just unreadable."""
        missing: set[str] = set()
        for source in _sources_under(paths, self._root, self._stored):
            try:
                (self._root / source).stat()
            except (FileNotFoundError, NotADirectoryError):
                missing |= self._stored[source].keys() if source not in self._whole else set()
            except OSError:
                continue
        return missing


def _sources_under(
    paths: Sequence[Path], root: Path, sources: dict[str, dict[str, str | None]]
) -> list[str]:
    tops = {Path(os.path.realpath(path)) for path in paths}
    places = {
        source: Path(os.path.normpath(root / source))
        for source in sources
        if tops and source != "-"
    }
    return [
        source for source, place in places.items() if not tops.isdisjoint((place, *place.parents))
    ]


def remove(store: Store, targets: Sequence[str]) -> int:
    """Take out documents by file, by folder, by "file#record" or by id; all of them, or none."""
    root, sources = store.folder.resolve().parent, store.sources()
    keys: set[str] = set()
    for target in targets:
        path, _, record = target.rpartition("#")
        matched = [target] if target in sources and not Path(target).exists() else []
        found = [
            key
            for s in matched or _sources_under([Path(target)], root, sources)
            for key in sources[s]
        ]
        for source in {path, *_sources_under([Path(path)], root, sources)} if path else ():
            found += [key for key, name in sources.get(source, {}).items() if name == record]
        found += [target] if store.fingerprint(target) else []
        if not found or not target:
            raise InputError(f"{target}: no document in {store.folder} comes from here")
        keys.update(found)
    store.remove(keys)
    return len(keys)
