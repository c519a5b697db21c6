"""Write and read one Ladybug file."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from kgbuild.graph.csvlines import LIST_SEPARATOR
from kgbuild.graph.schema import EDGES, NODES, Row, Rows
from kgbuild.store.spool import Lines, Spool

_TYPES = {
    "text": "STRING",
    "integer": "INT64",
    "number": "DOUBLE",
    "flag": "BOOL",
    "texts": "STRING[]",
}
_CSV = "header=false, parallel=false, auto_detect=false, escape='\"'"
READING_POOL_BYTES = 512 << 20
LARGE_CSV_BYTES = 64 << 20


@contextmanager
def _connect(path: Path, **options: Any) -> Iterator[Any]:
    """Left to itself, Ladybug reserves 8 TB of addresses and most of the memory."""
    import ladybug

    with (
        closing(ladybug.Database(path, **options)) as database,
        closing(ladybug.Connection(database)) as connection,
    ):
        yield connection


def _address_space(size: int) -> int:
    return 1 << max(28, size.bit_length())


def reading(path: Path) -> AbstractContextManager[Any]:
    size = path.stat().st_size
    return _connect(
        path,
        read_only=True,
        buffer_pool_size=max(READING_POOL_BYTES, size),
        max_db_size=_address_space(2 * size),
    )


def _columns(properties: Mapping[str, str]) -> str:
    return ", ".join(f"`{name}` {_TYPES[kind]}" for name, kind in properties.items())


def _quoted(path: Path) -> str:
    return "'" + path.as_posix().replace("\\", "\\\\").replace("'", "\\'") + "'"


def _load(label: str, path: Path, clause: str) -> str:
    """Read a file of nodes into the variables `_id`, `_name` and so on."""
    properties = NODES[label]
    headers = _columns({k: "text" if kind == "texts" else kind for k, kind in properties.items()})
    values = ", ".join(
        (f"string_split(`{k}`, '{LIST_SEPARATOR}')" if kind == "texts" else f"`{k}`")
        + f" AS `_{k}`"
        for k, kind in properties.items()
    )
    return f"LOAD WITH HEADERS ({headers}) FROM {_quoted(path)} ({_CSV}) {clause} {values}"


class LadybugReplica:
    """Loads through COPY, which is several times faster than UNWIND.

    The documents in `spool` count as held. `room` is the bytes that the file may come to take.
    """

    def __init__(self, path: Path, spool: Spool, room: int, pool: int) -> None:
        self._path, self._spool = path, spool
        self._sizes = {"max_db_size": _address_space(room), "buffer_pool_size": pool}
        self._stack = ExitStack()

    def open(self) -> None:
        is_new = not self._path.exists()
        self._reconnect()
        if is_new:
            self._create_tables()

    def _create_tables(self) -> None:
        for label, properties in NODES.items():
            self._execute(f"CREATE NODE TABLE {label} ({_columns(properties)}, PRIMARY KEY (id))")
        for name, edge in EDGES.items():
            pairs = ", ".join(f"FROM {edge.source} TO {target}" for target in edge.targets)
            self._execute(f"CREATE REL TABLE {name} ({pairs}, {_columns(edge.properties)})")

    def _reconnect(self, threads: int = 2) -> None:
        self._stack.close()
        connection = _connect(self._path, max_num_threads=threads, **self._sizes)
        self._execute = self._stack.enter_context(connection).execute

    def checkpoint(self) -> None:
        """Closing would do this too, but hides a failure."""
        self._execute("CHECKPOINT")

    def close(self) -> None:
        self._stack.close()

    def _stored_digests(self, label: str) -> dict[str, str]:
        query = f"MATCH (n:{label}) WHERE n.digest IS NOT NULL RETURN n.id, n.digest"
        return dict(self._execute(query).get_all())

    def digests(self, label: str) -> dict[str, str]:
        return self._stored_digests(label) | (self._spool.digests if label == "Document" else {})

    def put_entities(self, new: list[Row], changed: list[Row]) -> None:
        self._spool.add([Lines.of({"Entity": new})])
        if changed:
            path = self._spool.folder / "changed.csv"
            path.write_bytes(Lines.of({"Entity": changed}).tables["Entity", None])
            updated = [name for name in NODES["Entity"] if name != "id"]
            settings = ", ".join(f"n.`{name}` = `_{name}`" for name in updated)
            self._execute(
                f"{_load('Entity', path, 'WITH')} "
                f"MATCH (n:Entity) WHERE n.id = `_id` SET {settings}"
            )

    def replace_documents(self, stale: list[str], graphs: Iterator[Rows]) -> None:
        replaced = self._stored_digests("Document").keys() & {*stale, *self._spool.digests}
        for label in NODES:
            self._delete(label, "id" if label == "Document" else "document", sorted(replaced))
        self._spool.add(map(Lines.of, graphs))
        files = self._spool.files
        is_large = sum(path.stat().st_size for path in files.values()) > LARGE_CSV_BYTES
        for name, target in sorted(files, key=lambda table: table[0] in EDGES):
            if is_large:  # only closing frees what a load took, and each thread takes its own
                self.checkpoint()
                self._reconnect(threads=1)
            self._copy(name, target, files[name, target])

    def delete_entities(self, ids: list[str]) -> None:
        self._delete("Entity", "id", ids)

    def _delete(self, label: str, key: str, values: list[str]) -> None:
        rest = iter(values)
        while batch := list(islice(rest, 1000)):
            query = f"MATCH (n:{label}) WHERE n.{key} IN $values DETACH DELETE n"
            self._execute(query, {"values": batch})

    def _copy(self, name: str, target: str | None, path: Path) -> None:
        if target:
            ends = f"from='{EDGES[name].source}', to='{target}'"
            self._execute(f"COPY {name} FROM {_quoted(path)} ({_CSV}, {ends})")
        else:
            self._execute(f"COPY {name} FROM ({_load(name, path, 'RETURN')})")
        path.unlink()
