"""Find the files under some paths, and read each as documents."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from kgbuild.errors import InputError
from kgbuild.facts import Document
from kgbuild.read import conllu
from kgbuild.read.decoding import decode

STANDARD_INPUT = Path("-")


def _text(content: str, source: str) -> Iterator[Document]:
    yield Document(source, content)


def _conllu(content: str, source: str) -> Iterator[Document]:
    parts = list(conllu.split_documents(content))
    for number, (name, line, part) in enumerate(parts, 1):
        text, _ = conllu.read_trees(part, source, line)
        record = name or str(number) if len(parts) > 1 else None
        yield Document(source, text, record=record, conllu=part)


READERS: dict[str, Callable[[str, str], Iterator[Document]]] = {".txt": _text, ".conllu": _conllu}


@dataclass
class Listing:
    files: list[Path] = field(default_factory=list)
    other_kinds: Counter[str] = field(default_factory=Counter)


def find(paths: Iterable[Path]) -> Listing:
    found: dict[Path, None] = {}
    listing = Listing()
    for path in paths:
        if path.is_dir():
            for file in _walk(path):
                if file.suffix.lower() in READERS:
                    found[file.resolve()] = None
                else:
                    listing.other_kinds[file.suffix.lower()] += 1
        else:
            found[path if path == STANDARD_INPUT else path.resolve()] = None
    listing.files = list(found)
    return listing


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def source_of(path: Path, root: Path) -> str:
    return "-" if path == STANDARD_INPUT else Path(os.path.relpath(path, root)).as_posix()


def read(path: Path, root: Path) -> Iterator[Document]:
    """Read a file. `root` is the folder that its documents' sources are relative to."""
    source = source_of(path, root)
    if path == STANDARD_INPUT:
        return _text(decode(sys.stdin.buffer.read(), "standard input"), source)
    reader = READERS.get(path.suffix.lower())
    if reader is None:
        raise InputError(f"{source}: kgbuild reads only {', '.join(READERS)} files")
    try:
        return reader(decode(path.read_bytes(), source), source)
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}") from error
