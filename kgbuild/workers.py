"""Run one function over many documents, on all cores or on a cluster, and keep their order."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

from kgbuild.batching import batched
from kgbuild.errors import InputError, KgbuildError
from kgbuild.facts import Document

T = TypeVar("T")
Outcome = tuple[Document, T | InputError]

BATCH_CHARS = 15_000  # about a fifth of a second of work
DOCUMENT_CHARS = 75  # the work of even an empty document
BATCHES_WORTH_A_POOL = 4
BATCHES_IN_FLIGHT = 12  # for each worker: enough that one long document leaves none idle
BOOK_CHARS = 500_000
CLUSTER_SECONDS = 5
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def map_documents(
    function: Callable[[Document], T],
    documents: Iterable[Document],
    jobs: int | None,
    cluster: str | None = None,
) -> Iterator[Outcome[T]]:
    """Give each document with its result, or with the error that says why it has none."""
    batches = batched(documents, BATCH_CHARS, _work)
    first = list(islice(batches, BATCHES_WORTH_A_POOL))
    size = sum(_work(document) for batch in first for document in batch)
    # Even one book goes to a worker, whose end gives the memory back.
    alone = jobs == 1 or size < (
        BATCHES_WORTH_A_POOL * BATCH_CHARS if len(first) > 1 else BOOK_CHARS
    )
    if not first or (alone and not cluster):
        for batch in chain(first, batches):
            yield from zip(batch, _run(function, batch), strict=True)
        return
    with _cluster_pool(cluster) if cluster else _local_pool(jobs) as (pool, workers):
        yield from _on_pool(pool, BATCHES_IN_FLIGHT * workers, function, chain(first, batches))


def _work(document: Document) -> int:
    return len(document.text) + DOCUMENT_CHARS


def _run(function: Callable[[Document], T], batch: list[Document]) -> list[T | InputError]:
    results: list[T | InputError] = []
    for document in batch:
        try:
            results.append(function(document))
        except InputError as error:
            results.append(error)
    return results


def _on_pool(
    pool: Executor, limit: int, function: Callable[[Document], T], batches: Iterator[list[Document]]
) -> Iterator[Outcome[T]]:
    waiting: deque[tuple[list[Document], Future[list[T | InputError]]]] = deque()
    while True:
        for batch in islice(batches, limit - len(waiting)):
            waiting.append((batch, pool.submit(_run, function, batch)))
        if not waiting:
            return
        batch, future = waiting.popleft()
        yield from zip(batch, future.result(), strict=True)


@contextmanager
def _local_pool(jobs: int | None) -> Iterator[tuple[Executor, int]]:
    # Unlike the standard pool, loky's needs no `__main__` guard in the caller's script.
    import loky

    workers = jobs or loky.cpu_count()
    pool = loky.ProcessPoolExecutor(
        workers,
        initializer=_follow_parent,
        initargs=(os.getpid(), gc.get_threshold()),
        env=_ONE_THREAD,
    )
    try:
        yield pool, workers
    except BrokenExecutor as error:
        raise KgbuildError(
            "a worker process died, perhaps for lack of memory; run the command again, "
            "with a lower --jobs if it recurs"
        ) from error
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    finally:
        pool.shutdown()


@contextmanager
def _cluster_pool(address: str) -> Iterator[tuple[Executor, int]]:
    """Dask runs a dead worker's batches again on the others."""
    try:
        import distributed
    except ImportError:
        raise KgbuildError(
            '--cluster needs its extra: run `pip install ".[cluster]"` in the checkout'
        ) from None
    try:
        client = distributed.Client(address, timeout=CLUSTER_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise KgbuildError(f"{address}: no Dask scheduler answers here") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=6 * CLUSTER_SECONDS)
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except TimeoutError:
            raise KgbuildError(
                f"{address}: no workers; start some with `dask worker {address}`"
            ) from None
        except (distributed.KilledWorker, CancelledError) as error:
            raise KgbuildError(
                f"{address}: the cluster lost its work; run the command again"
            ) from error


def _follow_parent(parent: int, collecting: tuple[int, int, int]) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    gc.set_threshold(*collecting)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # on Windows a launcher stands between the two
        threading.Thread(target=watch, daemon=True).start()
