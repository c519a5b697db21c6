"""The graph as a folder of CSV files for `neo4j-admin database import`."""

from contextlib import ExitStack
from pathlib import Path

from kgbuild.graph.csvlines import csv_line
from kgbuild.graph.schema import EDGES, NODES
from kgbuild.store.store import Store

_TYPES = {
    "text": "string",
    "integer": "long",
    "number": "double",
    "flag": "boolean",
    "texts": "string[]",
}
_MARKER = "nodes-KgbuildGraph.csv"  # lets a later `kgbuild push` send only what changed
_NAMES = {label: f"nodes-{label}.csv" for label in NODES} | {
    role: f"edges-{role}.csv" for role in EDGES
}
FILES = frozenset({_MARKER, *_NAMES.values()})


def _header(properties: dict[str, str]) -> str:
    return ",".join(
        "id:ID" if name == "id" else f"{name}:{_TYPES[kind]}" for name, kind in properties.items()
    )


def write_csv_folder(store: Store, folder: Path) -> None:
    folder.mkdir()
    (folder / _MARKER).write_text(
        f":ID,graph:string,:LABEL\ngraph,{store.meta('graph')},KgbuildGraph\n", newline=""
    )
    columns = {label: list(properties) for label, properties in NODES.items()}
    columns |= {role: ["from", "to", "role", *edge.properties] for role, edge in EDGES.items()}
    with ExitStack() as stack:
        files = {
            table: stack.enter_context((folder / name).open("w", encoding="utf-8", newline=""))
            for table, name in _NAMES.items()
        }
        for label, properties in NODES.items():
            files[label].write(_header(properties) + "\n")
        for role, edge in EDGES.items():
            files[role].write(f":START_ID,:END_ID,:TYPE,{_header(edge.properties)}\n")
        files["Entity"].writelines(
            csv_line(row, columns["Entity"]) for row in store.shared_entities()
        )
        for graph in store.graphs():
            for table, rows in graph.items():
                files[table].writelines(csv_line(row, columns[table]) for row in rows)
