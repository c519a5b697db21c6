"""Write an export, so that it appears whole or not at all."""

import shutil
from pathlib import Path

from kgbuild import bundled
from kgbuild.drafting import draft_of
from kgbuild.errors import ExportError
from kgbuild.export import bulk
from kgbuild.export.mapping import DEFAULT_BASE
from kgbuild.export.networks import write_graphml
from kgbuild.export.rdf import SYNTAXES, write_rdf
from kgbuild.graph.document import json_line
from kgbuild.read.files import source_of
from kgbuild.store.store import Store

FORMATS = (*SYNTAXES, "graphml", "jsonl", "neo4j-csv")
NEO4J_LOADER, SPARQL_LOADER = "load-neo4j.sh", "load-sparql.sh"


def export(
    store: Store, target: Path, format_: str | None, dialect: str | None, base: str | None
) -> None:
    format_ = format_ or target.suffix.lower().lstrip(".")
    if format_ not in FORMATS:
        raise ExportError(f"{target}: give --format, or one of these endings: {', '.join(FORMATS)}")
    if dialect not in (None, "rdf12", "star", "plain"):
        raise ExportError(f"{target}: the dialect is rdf12, star or plain, not {dialect}")
    if format_ not in SYNTAXES and (dialect or base):
        raise ExportError(f"{target}: --dialect and --base apply only to RDF")
    if target.resolve().is_relative_to(store.folder.resolve()):
        raise ExportError(f"{target}: this is inside the graph's own folder; write it elsewhere")
    if (
        format_ == "jsonl"
        and source_of(target.resolve(), store.folder.resolve().parent) in store.sources()
    ):
        raise ExportError(f"{target}: the graph's documents come from this file; name another")
    if target.exists() and not _is_replaceable(target, format_):
        raise ExportError(
            f"{target}: this exists, and is not an export of that format; name another"
        )
    with draft_of(target) as draft:
        if format_ == "neo4j-csv":
            bulk.write_csv_folder(store, draft)
            _copy_loader(NEO4J_LOADER, draft)
        elif format_ == "graphml":
            write_graphml(store, draft)
        elif format_ == "jsonl":
            with draft.open("wb") as file:
                file.writelines(json_line(store.document(key)).encode() for key in store.digests())
        else:
            with draft.open("wb") as file:
                write_rdf(store, file, format_, dialect, base or DEFAULT_BASE)
            _copy_loader(SPARQL_LOADER, target.parent)


def _is_replaceable(target: Path, format_: str) -> bool:
    if format_ != "neo4j-csv":
        return target.is_file()
    return target.is_dir() and {file.name for file in target.iterdir()} <= {
        *bulk.FILES,
        NEO4J_LOADER,
    }


def _copy_loader(name: str, folder: Path) -> None:
    if not (folder / name).exists():
        shutil.copyfile(bundled.folder("loaders") / name, folder / name)
