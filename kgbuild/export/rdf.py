"""Stream the graph as RDF, in one of three dialects."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import BinaryIO

from pyoxigraph import Quad, RdfFormat, serialize

from kgbuild.errors import ExportError
from kgbuild.export.mapping import Mapping
from kgbuild.store.store import Store

SYNTAXES = {
    "ttl": RdfFormat.TURTLE,
    "trig": RdfFormat.TRIG,
    "nt": RdfFormat.N_TRIPLES,
    "nq": RdfFormat.N_QUADS,
    "jsonld": RdfFormat.JSON_LD,
}
# A literal never starts a line or spans two, so only a real rdf:reifies can match.
_TRIPLE_TERM = re.compile(
    rb"^(\s*(?:[^\s\"]+ )?(?:rdf:reifies|<[^>]+#reifies>) )<<\( (\S+ \S+ \S+) \)>>", re.MULTILINE
)
_PREFIXES = re.compile(rb"\A(?:@prefix .*\n)*")


def batches(store: Store, mapping: Mapping, named_graphs: bool) -> Iterator[list[Quad]]:
    """Give the shared entities in the default graph, then each document."""
    entities = store.shared_entities()
    while rows := list(islice(entities, 1000)):
        yield [Quad(*statement) for row in rows for statement in mapping.entity(row)]
    for graph in store.graphs():
        name = mapping.iri("document", graph["Document"][0]["id"]) if named_graphs else None
        yield [Quad(*statement, name) for statement in mapping.document(graph)]


def write_rdf(store: Store, file: BinaryIO, syntax: str, dialect: str | None, base: str) -> None:
    if syntax == "jsonld" and dialect not in (None, "plain"):
        raise ExportError("JSON-LD has no triple terms; use --dialect plain, or a .ttl file")
    dialect = dialect or ("plain" if syntax == "jsonld" else "rdf12")
    mapping = Mapping(base, triple_terms=dialect != "plain")
    quads = batches(store, mapping, named_graphs=syntax in ("trig", "nq"))
    if dialect != "star":
        serialize(chain.from_iterable(quads), file, SYNTAXES[syntax], prefixes=mapping.prefixes)
        return
    for number, batch in enumerate(quads):  # pyoxigraph no longer writes the 2021 form
        text = serialize(batch, None, SYNTAXES[syntax], prefixes=mapping.prefixes) or b""
        file.write(_TRIPLE_TERM.sub(rb"\1<< \2 >>", _PREFIXES.sub(b"", text) if number else text))
