import subprocess
import sys
from contextlib import ExitStack

import pytest

from kgbuild import Graph, workers
from tests import servers
from tests.graphs import indexed, stored, write_corpus


@pytest.fixture
def cluster(tmp_path_factory):
    """A scheduler and two workers, in a folder where the corpus is not."""
    folder, port = tmp_path_factory.mktemp("cluster"), servers.free_port()
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:

        def start(*arguments):
            local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *local], cwd=folder
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        servers.wait_for(port, start("scheduler", "--port", str(port)))
        yield address, [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]


def test_a_cluster_that_loses_a_worker_gives_the_local_graph(cluster):
    address, processes = cluster
    write_corpus("corpus", 100, 40)
    local, remote = Graph("local.kg"), Graph("remote.kg")
    local.ingest("corpus")
    report = remote.ingest(
        "corpus", cluster=address, progress=lambda _, done: done == 30 and processes[0].kill()
    )
    assert (report.added, processes[0].wait(5)) == (100, -9)
    assert (stored(remote), indexed(remote)) == (stored(local), indexed(local))


def test_a_wrong_address_is_named(run, monkeypatch):
    monkeypatch.setattr(workers, "CLUSTER_SECONDS", 0.3)
    write_corpus("corpus", 1, 1)
    address = f"tcp://127.0.0.1:{servers.free_port()}"
    assert (
        f"{address}: no Dask scheduler"
        in run("ingest", "corpus", "--cluster", address, status=1).stderr
    )
