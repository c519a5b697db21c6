"""Run SPARQL on a copy of the graph in Oxigraph, which is built when first needed."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyoxigraph as ox

from kgbuild.errors import QueryError, StoreError
from kgbuild.export.mapping import DEFAULT_BASE, VOCABULARIES, Mapping
from kgbuild.export.rdf import batches
from kgbuild.query.table import Table
from kgbuild.store.store import Store

IN_MEMORY_FACTS = 2000  # a graph this small loads faster than its copy could be written

_MAPPING = Mapping(DEFAULT_BASE, triple_terms=True)
_NATIVE: dict[str, Callable[[str], object]] = {
    "integer": int,
    "double": float,
    "decimal": float,
    "boolean": "true".__eq__,
}


def run(store: Store, query: str) -> Table:
    try:
        result = _copy(store).query(query, prefixes=_MAPPING.prefixes)
        if isinstance(result, ox.QueryBoolean):
            return Table(["answer"], [[bool(result)]])
        if isinstance(result, ox.QueryTriples):
            return Table(
                ["subject", "predicate", "object"], (map(_plain, triple) for triple in result)
            )
        return Table([v.value for v in result.variables], (map(_plain, row) for row in result))
    except SyntaxError as error:
        raise QueryError(
            f"this is not a SPARQL query that reads: {' '.join(str(error).split())[:300]}"
        ) from None
    except (OSError, RuntimeError) as error:
        raise QueryError(f"{store.folder}: SPARQL failed: {error}") from error


def _copy(store: Store) -> ox.Store:
    quads = chain.from_iterable(batches(store, _MAPPING, named_graphs=False))
    if store.counts()["facts"] <= IN_MEMORY_FACTS:
        small = ox.Store()
        small.extend(quads)
        return small
    folder = store.folder / f"rdf-{store.meta('revision')}"
    with suppress(OSError, RuntimeError):  # it is missing or damaged
        return ox.Store.read_only(str(folder))
    for old in store.folder.glob("rdf-*"):
        shutil.rmtree(old, ignore_errors=True)
    try:
        with TemporaryDirectory(prefix="building-", dir=store.folder) as scratch:
            draft = ox.Store(Path(scratch, "rdf"))
            draft.bulk_extend(quads)
            draft.flush()
            del draft  # closes it
            with suppress(OSError):  # another query was quicker
                Path(scratch, "rdf").rename(folder)
        return ox.Store.read_only(str(folder))
    except OSError as error:
        raise StoreError(f"{store.folder}: cannot write the SPARQL index: {error}") from error


def _plain(term: Any) -> Any:
    if isinstance(term, ox.Literal):
        convert = _NATIVE.get(term.datatype.value.removeprefix(VOCABULARIES["xsd"]), str)
        with suppress(ValueError):
            return convert(term.value)
        return term.value
    if isinstance(term, ox.Triple):
        return f"<<( {term} )>>"
    return None if term is None else term.value
