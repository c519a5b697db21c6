"""The Cypher index: a Ladybug file that the store can always rebuild.

Ladybug is not safe beside a writer or after a crash, so a published file never changes. Its
name holds the store's revision and a checksum, and the writer publishes a new one by renaming.
"""

import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kgbuild.errors import StoreError
from kgbuild.facts import stable_id
from kgbuild.graph.schema import EDGES, NODES
from kgbuild.store import ladybug
from kgbuild.store.database import BusyError
from kgbuild.store.replica import synchronise
from kgbuild.store.spool import Spool
from kgbuild.store.store import Store, open_store

_SCRATCH = "scratch"
MIN_POOL_BYTES = 128 << 20
ROOM = 3  # times the store's size; an index takes up to half as much again as its store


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


@contextmanager
def updating(store: Store) -> Iterator[Spool]:
    """Bring the index up to date after the block, which may spool the rows that it stores.

    The caller holds the writer's lock.
    """
    with _scratch(store.folder) as spool:
        yield spool
        _refresh(store, spool)


@contextmanager
def _scratch(folder: Path) -> Iterator[Spool]:
    shutil.rmtree(folder / _SCRATCH, ignore_errors=True)  # a killed writer leaves it
    try:
        yield Spool(folder / _SCRATCH)
    finally:
        shutil.rmtree(folder / _SCRATCH, ignore_errors=True)


def _refresh(store: Store, spool: Spool) -> Path:
    current = _published(store.folder, store.meta("revision"))
    return current or _publish(store, spool, _published(store.folder))


def _build(store: Store, spool: Spool, old: Path | None, pool: int) -> Path:
    spool.folder.mkdir(exist_ok=True)
    draft = spool.folder / "index.lbug"
    if old:
        shutil.copyfile(old, draft)
    if not spool.digests.items() <= store.digests().items():
        spool.clear()
    room = ROOM * store.size() + (draft.stat().st_size if old else 0)
    with closing(ladybug.LadybugReplica(draft, spool, room, pool)) as replica:
        replica.open()
        synchronise(store, replica)
        replica.checkpoint()
    return draft


def _draft(store: Store, spool: Spool, old: Path | None) -> Path:
    """Build with a small buffer pool. Should that fail, start afresh with a large one.

    A new index needs a pool of about a third of the store's size, and an update needs more.
    """
    lean = max(MIN_POOL_BYTES, 2 * store.size() // 5)
    with suppress(RuntimeError, OSError):
        return _build(store, spool, old, 3 * lean if old else lean)
    shutil.rmtree(spool.folder, ignore_errors=True)
    return _build(store, Spool(spool.folder), None, 4 * lean)


def _publish(store: Store, spool: Spool, old: Path | None) -> Path:
    folder = store.folder
    try:
        draft = _draft(store, spool, old)
        published = draft.replace(folder / f"index-{store.meta('revision')}-{_stamp(draft)}.lbug")
    except (RuntimeError, OSError) as error:
        raise StoreError(
            f"{folder}: the documents are stored, but the Cypher index could not be written "
            f"({error}); the next query or ingest builds it"
        ) from error
    for path in set(folder.glob("index-*.lbug")) - {published}:
        with suppress(OSError):  # Windows keeps a file that a reader has open
            path.unlink()
    return published


def _current(folder: Path, rebuild: bool, stack: ExitStack) -> Path:
    if not rebuild:
        with open_store(folder) as store:
            if path := _published(folder, store.meta("revision")):
                return path
    with suppress(BusyError), open_store(folder, write=True) as store, _scratch(folder) as spool:
        return _publish(store, spool, None) if rebuild else _refresh(store, spool)
    if not rebuild and (path := _published(folder)):
        return path
    with open_store(folder) as store:  # the writer has published none yet
        private = stack.enter_context(TemporaryDirectory(prefix="building-", dir=folder))
        return _draft(store, Spool(Path(private)), None)


@contextmanager
def open_index(folder: Path) -> Iterator[Any]:
    """Connect to the index, mending it first if need be. Beside a writer, use its last one."""
    with ExitStack() as stack:
        try:
            connection = stack.enter_context(ladybug.reading(_current(folder, False, stack)))
        except RuntimeError:  # another version of Ladybug wrote it
            connection = stack.enter_context(ladybug.reading(_current(folder, True, stack)))
        yield connection
