import os
import random
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest

from kgbuild import Graph, KgbuildError
from kgbuild.store import index, ladybug
from kgbuild.store.store import open_store
from tests.graphs import indexed, stored, write_corpus

KILLS = int(os.environ.get("KGBUILD_TEST_KILLS", "3"))


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    write_corpus(folder / "corpus", 100, 40)
    graph, started = Graph(folder / "graph.kg"), time.monotonic()
    graph.ingest(folder / "corpus", jobs=2)
    return time.monotonic() - started, stored(graph), indexed(graph)


def start_ingest(**how):
    write_corpus("corpus", 100, 40)
    command = [sys.executable, "-m", "kgbuild", "ingest", "corpus", "--jobs", "2"]
    return psutil.Popen(command, stderr=subprocess.PIPE, text=True, **how)


def workers_of(process):
    while process.poll() is None:
        with suppress(psutil.Error):
            if found := [p for p in process.children() if "LokyProcess" in " ".join(p.cmdline())]:
                return found
        time.sleep(0.02)
    raise AssertionError("the ingest started no worker")


def assert_whole_and_resumes(clean):
    _, expected, index = clean
    graph = Graph()
    with suppress(KgbuildError):  # there may be no graph yet
        assert stored(graph)[0].items() <= expected[0].items()
    graph.ingest("corpus")
    assert (stored(graph), indexed(graph)) == (expected, index)


@pytest.mark.parametrize("seed", range(KILLS))
def test_a_kill_at_any_moment_loses_nothing(clean, seed):
    process = start_ingest()
    time.sleep(random.Random(seed).uniform(0.1, 1) * clean[0])
    process.kill()
    process.communicate(timeout=30)  # returns only when the workers, which share the pipe, are gone
    assert_whole_and_resumes(clean)


def test_ctrl_c(clean):
    process = start_ingest(start_new_session=True)
    workers_of(process)
    time.sleep(clean[0] / 3)
    os.killpg(process.pid, signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=30)[1]
    assert_whole_and_resumes(clean)


def test_a_dead_worker(clean):
    process = start_ingest()
    workers_of(process)[0].kill()
    assert "a worker process died" in process.communicate(timeout=60)[1]
    assert_whole_and_resumes(clean)


def test_no_room_to_write(clean):
    process = start_ingest(
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20,) * 2)
    )
    said = process.communicate(timeout=120)[1]
    assert process.returncode == 1 and "Error: graph.kg" in said and "Traceback" not in said
    assert_whole_and_resumes(clean)


def test_one_writer_and_any_readers(graph, run):
    before = graph.query("facets")
    with open_store(graph.folder, write=True) as store:
        store.remove(list(store.digests())[:1])
        assert "another kgbuild is writing" in run("ingest", "corpus", status=1).stderr
        assert graph.query("facets") == before
        assert graph.stats()["documents"] == 6
        next(graph.folder.glob("*.lbug")).unlink()  # as during a first ingest
        assert graph.query("MATCH (d:Document) RETURN count(d) AS n") == [{"n": 6}]


def test_a_damaged_index_is_rebuilt(graph):
    before = indexed(graph)
    (file,) = graph.folder.glob("*.lbug")
    file.write_bytes(file.read_bytes()[:9000])
    assert indexed(graph) == before


def test_an_index_that_outgrows_its_pool_is_built_with_a_larger_one(graph, monkeypatch):
    before, build, pools = indexed(graph), index._build, []

    def starved(store, spool, old, pool):
        pools.append(pool)
        return build(store, spool, old, pool if len(pools) > 1 else 1 << 16)

    monkeypatch.setattr(index, "_build", starved)
    monkeypatch.setattr(ladybug, "LARGE_CSV_BYTES", 0)
    graph.remove("corpus/awkward.txt")
    graph.ingest("corpus")
    assert indexed(graph) == before and pools[1] > pools[0]


def test_a_newer_store_is_refused_untouched(graph, run):
    with closing(sqlite3.connect("graph.kg/graph.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = Path("graph.kg/graph.sqlite").read_bytes()
    assert "upgrade kgbuild" in run("ingest", "corpus", status=1).stderr
    assert Path("graph.kg/graph.sqlite").read_bytes() == before


def test_another_folder_is_never_taken(run):
    write_corpus("corpus", 1, 1)
    assert "not a kgbuild graph" in run("ingest", "corpus", "-g", "corpus", status=1).stderr
    assert [path.name for path in Path("corpus").iterdir()] == ["000.txt"]
