"""The labels and properties of `schemas/graph.toml`."""

import tomllib
from dataclasses import dataclass
from typing import Any

from kgbuild import bundled

Row = dict[str, Any]
Rows = dict[str, list[Row]]  # by node label or edge type


@dataclass(frozen=True)
class EdgeType:
    """A row of an edge holds its properties, and `from`, `to` and `to_label`."""

    source: str
    targets: tuple[str, ...]
    properties: dict[str, str]


_SCHEMA = tomllib.loads((bundled.folder("schemas") / "graph.toml").read_text(encoding="utf-8"))
NODES: dict[str, dict[str, str]] = {
    label: properties | {"kind": "text"} for label, properties in _SCHEMA["nodes"].items()
}
EDGES = {
    name: EdgeType(edge["from"], tuple(edge["to"]), edge.get("properties", {}) | {"role": "text"})
    for name, edge in _SCHEMA["edges"].items()
}


INDEXED: list[str] = _SCHEMA["indexed"]
