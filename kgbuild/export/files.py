"""Write an export, so that it appears whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kgbuild.errors import ExportError
from kgbuild.export.mapping import DEFAULT_BASE
from kgbuild.export.rdf import SYNTAXES, write_rdf
from kgbuild.graph.document import json_line
from kgbuild.store.store import Store

FORMATS = (*SYNTAXES, "jsonl")


def export(
    store: Store,
    target: Path,
    format_: str | None = None,
    dialect: str | None = None,
    base: str | None = None,
) -> None:
    format_ = format_ or target.suffix.lower().lstrip(".")
    if format_ not in FORMATS:
        raise ExportError(f"{target}: give --format, or one of these endings: {', '.join(FORMATS)}")
    if format_ not in SYNTAXES and (dialect or base):
        raise ExportError(f"{target}: --dialect and --base apply only to RDF")
    if store.folder.resolve() in target.resolve().parents:
        raise ExportError(f"{target}: this is inside the graph's own folder; write it elsewhere")
    with _draft_of(target) as draft, draft.open("wb") as file:
        if format_ == "jsonl":
            file.writelines(json_line(store.document(key)).encode() for key in store.digests())
        else:
            write_rdf(store, file, format_, dialect, base or DEFAULT_BASE)


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    try:
        with TemporaryDirectory(prefix=".kgbuild-", dir=target.parent) as folder:
            yield Path(folder, target.name)
            Path(folder, target.name).replace(target)
    except OSError as error:
        raise ExportError(f"{target}: {error.strerror or error}") from error
