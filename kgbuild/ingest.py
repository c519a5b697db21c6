"""Bring a graph up to date with some files."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from kgbuild import pipeline
from kgbuild.errors import InputError
from kgbuild.facts import Document
from kgbuild.graph.document import as_json
from kgbuild.read import files
from kgbuild.store import index
from kgbuild.store.records import Record, fingerprint_of, pack
from kgbuild.store.store import Store, open_store
from kgbuild.workers import map_documents

COMMIT_SECONDS = 1.0  # the most work that a crash can cost

Progress = Callable[[float], None]  # is told the share of the work that is done


@dataclass
class Report:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    failures: list[InputError] = field(default_factory=list)
    other_kinds: Counter[str] = field(default_factory=Counter)  # files left out, by extension


def record_of(options: pipeline.Options, fingerprint: str, document: Document) -> Record:
    return pack(as_json(pipeline.run(document, options)), fingerprint_of(document, fingerprint))


def ingest(
    folder: Path,
    paths: Sequence[Path],
    options: pipeline.Options,
    jobs: int | None = None,
    progress: Progress = lambda share: None,
) -> Report:
    listing = files.find(paths)
    report = Report(other_kinds=listing.other_kinds)
    if not listing.files:
        raise InputError(
            f"{', '.join(map(str, paths))}: no file here is of a kind that kgbuild reads"
        )
    fingerprint = options.fingerprint()
    with open_store(folder, write=True, create=True) as store:
        documents = _changed(store, listing.files, fingerprint, report, progress)
        work = partial(record_of, options, fingerprint)
        pending: list[Record] = []
        committed = time.monotonic()
        try:
            for _, outcome in map_documents(work, documents, jobs):
                if isinstance(outcome, InputError):
                    report.failures.append(outcome)
                    continue
                pending.append(outcome)
                if time.monotonic() - committed > COMMIT_SECONDS:
                    _commit(store, pending, report)
                    committed = time.monotonic()
        finally:
            _commit(store, pending, report)
        index.refresh(store)
    return report


def _changed(
    store: Store, paths: list[Path], fingerprint: str, report: Report, progress: Progress
) -> Iterator[Document]:
    root = store.folder.resolve().parent
    for done, path in enumerate(paths):
        progress(done / len(paths))
        try:
            for document in files.read(path, root):
                if store.fingerprint(document.id) == fingerprint_of(document, fingerprint):
                    report.unchanged += 1
                else:
                    yield document
        except InputError as error:
            report.failures.append(error)


def _commit(store: Store, pending: list[Record], report: Report) -> None:
    records, pending[:] = pending[:], []
    if records:
        known = sum(store.fingerprint(record.id) is not None for record in records)
        store.put(records)
        report.updated += known
        report.added += len(records) - known
