"""The Cypher index: a Ladybug file that the store can always rebuild.

Ladybug is not safe beside a writer or after a crash, so a published file never changes. Its
name holds the store's revision and a checksum, and the writer publishes a new one by renaming.
"""

import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kgbuild.errors import StoreError
from kgbuild.facts import stable_id
from kgbuild.graph.schema import EDGES, NODES
from kgbuild.store import ladybug
from kgbuild.store.database import BusyError
from kgbuild.store.replica import synchronise
from kgbuild.store.store import Store, open_store

_SCRATCH = "scratch"
ROOM = 3  # times the store's size; an index takes about half as much again as its store


def _stamp(path: Path) -> str:
    checksum = zlib.crc32(stable_id(NODES, EDGES).encode())
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return f"{checksum:08x}"


def _published(folder: Path, revision: str = "*") -> Path | None:
    for path in folder.glob(f"index-{revision}-*.lbug"):
        with suppress(FileNotFoundError):  # the writer has just replaced it
            if path.stem.endswith(_stamp(path)):
                return path
    return None


def refresh(store: Store, rebuild: bool = False) -> Path:
    """Publish an index of the store's revision. The caller holds the writer's lock."""
    folder, revision = store.folder, store.meta("revision")
    if not rebuild and (current := _published(folder, revision)):
        return current
    old = None if rebuild else _published(folder)
    try:
        return _publish(store, old, revision)
    except (RuntimeError, OSError) as error:
        if old:
            return refresh(store, rebuild=True)
        raise StoreError(
            f"{folder}: the documents are stored, but the Cypher index could not be written "
            f"({error}); the next query or ingest builds it"
        ) from error
    finally:
        shutil.rmtree(folder / _SCRATCH, ignore_errors=True)


def _build(store: Store, old: Path | None, scratch: Path) -> Path:
    draft = scratch / "index.lbug"
    if old:
        shutil.copyfile(old, draft)
    room = ROOM * store.size() + (draft.stat().st_size if old else 0)
    with ladybug.connect(draft, room) as connection:
        if not old:
            ladybug.create_tables(connection)
        synchronise(store, ladybug.LadybugReplica(connection, scratch))
        connection.execute("CHECKPOINT")  # closing would do it too, but hides a failure
    return draft


def _publish(store: Store, old: Path | None, revision: str) -> Path:
    scratch = store.folder / _SCRATCH
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    draft = _build(store, old, scratch)
    published = draft.replace(store.folder / f"index-{revision}-{_stamp(draft)}.lbug")
    for path in set(store.folder.glob("index-*.lbug")) - {published}:
        with suppress(OSError):  # Windows keeps a file that a reader has open
            path.unlink()
    return published


def _current(folder: Path, rebuild: bool, stack: ExitStack) -> Path:
    if not rebuild:
        with open_store(folder) as store:
            if path := _published(folder, store.meta("revision")):
                return path
    with suppress(BusyError), open_store(folder, write=True) as store:
        return refresh(store, rebuild)
    if not rebuild and (path := _published(folder)):
        return path
    with open_store(folder) as store:  # the writer has published none yet
        private = stack.enter_context(TemporaryDirectory(prefix="building-", dir=folder))
        return _build(store, None, Path(private))


@contextmanager
def open_index(folder: Path) -> Iterator[Any]:
    """Connect to the index, mending it first if need be. Beside a writer, use its last one."""
    with ExitStack() as stack:
        try:
            connection = stack.enter_context(ladybug.connect(_current(folder, False, stack)))
        except RuntimeError:  # another version of Ladybug wrote it
            connection = stack.enter_context(ladybug.connect(_current(folder, True, stack)))
        yield connection
