"""The graph as NetworkX and rdflib objects, and as GraphML."""

import io
import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgbuild.export.mapping import DEFAULT_BASE
from kgbuild.export.rdf import write_rdf
from kgbuild.graph.schema import EDGES, NODES, Row
from kgbuild.store.store import Store

if TYPE_CHECKING:
    import networkx
    import rdflib

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _properties(row: Row, names: dict[str, str]) -> Row:
    return {name: row[name] for name in names if name != "id" and row.get(name) is not None}


def to_networkx(store: Store) -> "networkx.MultiDiGraph[str]":
    import networkx

    graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    graph.add_nodes_from(
        (row["id"], _properties(row, NODES["Entity"])) for row in store.shared_entities()
    )
    for rows in store.graphs():
        for label, names in NODES.items():
            graph.add_nodes_from((row["id"], _properties(row, names)) for row in rows[label])
        for role, edge in EDGES.items():
            for row in rows[role]:
                graph.add_edge(row["from"], row["to"], **_properties(row, edge.properties))
    return graph


def _for_xml(value: Any) -> Any:
    if isinstance(value, list):
        value = json.dumps(value, ensure_ascii=False)
    return _NOT_XML.sub("\ufffd", value) if isinstance(value, str) else value


def write_graphml(store: Store, path: Path) -> None:
    import networkx

    graph = to_networkx(store)
    edges = list(graph.edges(data=True))
    for values in (*graph.nodes.values(), *(values for *_, values in edges)):
        values.update({name: _for_xml(value) for name, value in values.items()})
    graph.clear_edges()  # GraphML wants each edge's key to be unique in the whole file
    for number, (source, target, values) in enumerate(edges):
        graph.add_edge(source, target, f"e{number}", **values)
    networkx.write_graphml(graph, path, named_key_ids=True)


def to_rdflib(store: Store, base: str | None) -> "rdflib.Graph":
    import rdflib

    buffer = io.BytesIO()
    write_rdf(store, buffer, "ttl", "plain", base or DEFAULT_BASE)
    return rdflib.Graph().parse(data=buffer.getvalue(), format="turtle")
