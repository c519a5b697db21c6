"""Find the files under some paths, and read each as documents."""

import gzip
import io
import os
import re
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import BinaryIO, cast

from kgbuild.errors import InputError
from kgbuild.facts import Document, stable_id
from kgbuild.read import markup, office, tables
from kgbuild.read.dating import dateline
from kgbuild.read.limits import MAX_DOCUMENT_CHARS
from kgbuild.read.records import Read, Reading

STANDARD_INPUT = Path("-")
_SURROGATE = re.compile(r"[\ud800-\udfff]")

Reader = Callable[[BinaryIO, str, Reading], Read]
READERS: dict[str, Reader] = {
    ".txt": markup.text_file,
    ".md": markup.markdown_file,
    ".markdown": markup.markdown_file,
    ".html": markup.html_file,
    ".htm": markup.html_file,
    ".pdf": office.pdf_file,
    ".docx": office.docx_file,
    ".json": tables.json_file,
    ".jsonl": tables.json_lines,
    ".ndjson": tables.json_lines,
    ".csv": tables.csv_file,
    ".tsv": tables.csv_file,
    ".conllu": markup.conllu_file,
}


@dataclass
class Listing:
    files: list[Path] = field(default_factory=list)
    other_kinds: Counter[str] = field(default_factory=Counter)
    failures: list[InputError] = field(default_factory=list)


def _kind(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def find(paths: Sequence[Path], may_be_empty: bool = False) -> Listing:
    """Walk folders, leaving out hidden files and graphs. Two spellings of a path are one file."""
    found: dict[Path, None] = {}
    listing = Listing()
    for path in paths:
        if path != STANDARD_INPUT and not os.path.lexists(path):
            raise InputError(f"{path}: there is no such file or folder")
        if path == STANDARD_INPUT or not path.is_dir():
            found[path if path == STANDARD_INPUT else _real(path)] = None
            continue
        for file in _walk(path, listing.failures):
            if _kind(file) in READERS:
                found[_real(file)] = None
            else:
                listing.other_kinds[file.suffix.lower()] += 1
    listing.files = list(found)
    if not (found or listing.failures or may_be_empty):
        raise InputError(f"{', '.join(map(str, paths))}: no file here ends in {' '.join(READERS)}")
    return listing


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike Path.resolve, it bears a loop of links


def _walk(folder: Path, failures: list[InputError]) -> Iterator[Path]:
    def note(error: OSError) -> None:
        failures.append(InputError(f"{error.filename}: {error.strerror}"))

    visited = set()
    for parent, folders, names in os.walk(folder, onerror=note, followlinks=True):
        if "graph.sqlite" in names or _real(Path(parent)) in visited:
            folders.clear()
            continue
        visited.add(_real(Path(parent)))
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        yield from (
            Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$"))
        )


def source_of(path: Path, root: Path) -> str:
    if path == STANDARD_INPUT:
        return "-"
    return Path(os.path.relpath(path, root)).as_posix().encode(errors="backslashreplace").decode()


def read(path: Path, root: Path, reading: Reading) -> Read:
    """Give a file's documents, and an error for each part that cannot be read.

    `root` is the folder that sources are relative to.
    """
    source = source_of(path, root)
    try:
        for item in _read(path, source, reading):
            yield item if isinstance(item, InputError) else finished(item)
    except InputError as error:
        yield error
    except (OSError, EOFError, zlib.error) as error:
        yield InputError(f"{source}: {getattr(error, 'strerror', None) or error}")


def _read(path: Path, source: str, reading: Reading) -> Read:
    if path == STANDARD_INPUT:
        for document in markup.text_file(io.BytesIO(sys.stdin.buffer.read()), source, reading):
            assert isinstance(document, Document)
            yield replace(document, record=stable_id(document.text)[:8])
        return
    reader = READERS.get(_kind(path) or ".txt")
    if path.exists() and (reader is None or not path.is_file()):
        raise InputError(
            f"{source}: kgbuild reads only {' '.join(READERS)} files, and gzip of those"
        )
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        yield from cast(Reader, reader)(cast(BinaryIO, file), source, reading)


def finished(document: Document) -> Document | InputError:
    """Check a document's size, mend what is not Unicode, and date it by its dateline if need be."""
    if len(document.text) > MAX_DOCUMENT_CHARS:
        return InputError(
            f"{document.where}: this is over {MAX_DOCUMENT_CHARS:,} characters; split it"
        )
    fields = {name: getattr(document, name) for name in ("text", "record", "title", "url")}
    mended = {name: value and _SURROGATE.sub("\ufffd", value) for name, value in fields.items()}
    return replace(document, date=document.date or dateline(document.text), **mended)
