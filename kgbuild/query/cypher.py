"""Run read-only Cypher on the embedded index."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kgbuild.errors import QueryError
from kgbuild.graph.schema import EDGES, NODES
from kgbuild.query.table import Table
from kgbuild.store.index import open_index

_NOT_CODE = re.compile(
    r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|//[^\n]*|/\*.*?\*/""", re.DOTALL
)
# A read-only Ladybug still runs statements that write files or fetch extensions.
_READS = re.compile(
    r"\s*(?:(?:EXPLAIN|PROFILE)\s+)?(?:MATCH|OPTIONAL|WITH|UNWIND|RETURN|CALL\s+\w+\s*\()", re.I
)


def _check_reads(query: str) -> set[str]:
    """Refuse all but one reading statement, and give the names of its parameters."""
    code = _NOT_CODE.sub(" ", query).rstrip("; \t\n")
    if ";" in code:
        raise QueryError("give one Cypher statement at a time")
    if not _READS.match(code):
        raise QueryError("queries are read-only: start with MATCH, WITH, UNWIND or RETURN")
    return set(re.findall(r"\$(\w+)", code))


def check_parameters(query: str, parameters: Mapping[str, object]) -> None:
    needed = _check_reads(query)
    if missing := sorted(needed - parameters.keys()):
        raise QueryError(
            f"the query needs a value for ${missing[0]}: add --param {missing[0]}=VALUE"
        )
    if unused := sorted(parameters.keys() - needed):
        raise QueryError(f"the query has no parameter ${unused[0]}")


def run(folder: Path, query: str, parameters: Mapping[str, object]) -> Table:
    with open_index(folder) as connection:
        return _execute(connection, query, parameters)


def _execute(connection: Any, query: str, parameters: Mapping[str, object]) -> Table:
    try:
        result = connection.execute(query, dict(parameters))
    except RuntimeError as error:
        raise QueryError(str(error)) from None
    rows = [[_plain(value) for value in row] for row in result.get_all()]
    table = Table(result.get_column_names(), rows)
    result.close()
    return table


def _plain(value: Any) -> Any:
    """Give a node or an edge as its own properties, and a path as a list of both in turn."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "_NODES" in value:
        steps = [None] * (len(value["_NODES"]) + len(value["_RELS"]))
        whole = len(value["_NODES"]) > len(value["_RELS"])  # a `*` edge lacks its end nodes
        steps[not whole :: 2], steps[whole::2] = value["_NODES"], value["_RELS"]
        return _plain(steps)
    if label := value.get("_LABEL"):
        names = NODES[label] if label in NODES else EDGES[label].properties
        return {name: value[name] for name in names if value.get(name) is not None}
    return {key: _plain(item) for key, item in value.items()}
