"""Write and read one Ladybug file."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from kgbuild.graph.csvlines import LIST_SEPARATOR, csv_line
from kgbuild.graph.schema import EDGES, NODES, Row, Rows

_TYPES = {
    "text": "STRING",
    "integer": "INT64",
    "number": "DOUBLE",
    "flag": "BOOL",
    "texts": "STRING[]",
}
_CSV = "(header=false, parallel=false, auto_detect=false, escape='\"')"
_POOL_BYTES = 256 << 20
_COPY_CHARS = 20_000_000  # of rows held back for one round of COPY


@contextmanager
def connect(path: Path, room: int = 0) -> Iterator[Any]:
    """With no `room`, the bytes that the file may come to hold, it is only read."""
    import ladybug

    # Left to itself, Ladybug reserves 8 TB of addresses and most of the memory.
    needed = max(room, path.stat().st_size if path.exists() else 0)
    options: dict[str, Any] = {
        "read_only": not room,
        # With a pool of under half the file's size, COPY fails to find nodes that it has loaded.
        "buffer_pool_size": max(_POOL_BYTES, needed // 3) if room else max(2 * _POOL_BYTES, needed),
        "max_db_size": 1 << max(28, needed.bit_length() + (not room)),
    }
    with (
        closing(ladybug.Database(path, **options)) as database,
        closing(ladybug.Connection(database)) as connection,
    ):
        yield connection


def create_tables(connection: Any) -> None:
    for label, properties in NODES.items():
        connection.execute(f"CREATE NODE TABLE {label} ({_columns(properties)}, PRIMARY KEY (id))")
    for name, edge in EDGES.items():
        pairs = ", ".join(f"FROM {edge.source} TO {target}" for target in edge.targets)
        connection.execute(f"CREATE REL TABLE {name} ({pairs}, {_columns(edge.properties)})")


def _columns(properties: Mapping[str, str]) -> str:
    return ", ".join(f"`{name}` {_TYPES[kind]}" for name, kind in properties.items())


class LadybugReplica:
    """Loads through COPY, which is several times faster than UNWIND."""

    def __init__(self, connection: Any, scratch: Path) -> None:
        self._connection = connection
        self._csv = scratch / "rows.csv"

    def digests(self, label: str) -> dict[str, str]:
        query = f"MATCH (n:{label}) WHERE n.digest IS NOT NULL RETURN n.id, n.digest"
        return dict(self._connection.execute(query).get_all())

    def put_entities(self, new: list[Row], changed: list[Row]) -> None:
        self._copy("Entity", None, [csv_line(row, NODES["Entity"]) for row in new])
        if changed:
            self._write([csv_line(row, NODES["Entity"]) for row in changed])
            updated = [name for name in NODES["Entity"] if name != "id"]
            settings = ", ".join(f"n.`{name}` = `_{name}`" for name in updated)
            self._connection.execute(
                f"{self._load('Entity', 'WITH')} MATCH (n:Entity) WHERE n.id = `_id` SET {settings}"
            )

    def replace_documents(self, stale: list[str], graphs: Iterator[Rows]) -> None:
        for label in NODES:
            self._delete(label, "id" if label == "Document" else "document", stale)
        while lines := _lines(graphs):
            for table, target in sorted(lines, key=lambda key: key[0] in EDGES):
                self._copy(table, target, lines[table, target])

    def delete_entities(self, ids: list[str]) -> None:
        self._delete("Entity", "id", ids)

    def _delete(self, label: str, key: str, values: list[str]) -> None:
        rest = iter(values)
        while batch := list(islice(rest, 1000)):
            query = f"MATCH (n:{label}) WHERE n.{key} IN $values DETACH DELETE n"
            self._connection.execute(query, {"values": batch})

    def _write(self, lines: list[str]) -> None:
        with self._csv.open("w", encoding="utf-8", newline="") as file:
            file.writelines(lines)

    def _path(self) -> str:
        return "'" + self._csv.as_posix().replace("\\", "\\\\").replace("'", "\\'") + "'"

    def _load(self, label: str, clause: str) -> str:
        properties = NODES[label]
        headers = _columns(
            {k: "text" if kind == "texts" else kind for k, kind in properties.items()}
        )
        values = ", ".join(
            (f"string_split(`{k}`, '{LIST_SEPARATOR}')" if kind == "texts" else f"`{k}`")
            + f" AS `_{k}`"
            for k, kind in properties.items()
        )
        return f"LOAD WITH HEADERS ({headers}) FROM {self._path()} {_CSV} {clause} {values}"

    def _copy(self, table: str, target: str | None, lines: list[str]) -> None:
        if not lines:
            return
        self._write(lines)
        if target:
            options = f"{_CSV[:-1]}, from='{EDGES[table].source}', to='{target}')"
            self._connection.execute(f"COPY {table} FROM {self._path()} {options}")
        else:
            self._connection.execute(f"COPY {table} FROM ({self._load(table, 'RETURN')})")


def _lines(graphs: Iterator[Rows]) -> dict[tuple[str, str | None], list[str]]:
    """Take some documents' rows as CSV lines, by table and, for edges, by the label they end at."""
    columns = {label: list(properties) for label, properties in NODES.items()}
    columns |= {name: ["from", "to", *edge.properties] for name, edge in EDGES.items()}
    lines: dict[tuple[str, str | None], list[str]] = defaultdict(list)
    size = 0
    for graph in graphs:
        for table, rows in graph.items():
            for row in rows:
                line = csv_line(row, columns[table])
                lines[table, row.get("to_label")].append(line)
                size += len(line)
        if size > _COPY_CHARS:
            break
    return lines
