import subprocess
import sys
import time
from pathlib import Path

import pytest

from kgbuild import Graph, bundled
from kgbuild.store.bolt import open_session
from tests import servers
from tests.graphs import article, indexed, write_corpus


def cypher(uri, query):
    with open_session(uri) as session:
        return session.run(query).values()


def test_a_push_sends_only_what_changed(graph, neo4j, run):
    graph.push(neo4j, replace=True)
    assert indexed(graph, neo4j) == indexed(graph)
    assert "0 documents sent" in run("push", neo4j).stderr
    Path("corpus/awkward.txt").write_text(article(1))
    Path("corpus/tarn-shipping.html").unlink()
    assert (
        f"1 document sent to {neo4j}, and 1 removed"
        in run("ingest", "corpus", "--prune", "--neo4j", neo4j).stderr
    )
    Path("aliases.toml").write_text('[[same]]\nnames = ["Norway", "Peru"]')
    graph.set_aliases("aliases.toml")
    assert graph.push(neo4j).sent == 1
    assert indexed(graph, neo4j) == indexed(graph)


def test_other_data_is_never_touched(graph, neo4j):
    graph.push(neo4j, replace=True)
    cypher(
        neo4j,
        "MATCH (e:Entity {name: 'Ada Orlo'}) CREATE (:Document:Theirs {id: e.id, "
        "digest: 'x'})-[:SUBJECT]->(e)",
    )
    theirs = "MATCH (d:Theirs)-[:SUBJECT]->(e) RETURN d.digest, e.name"
    try:
        graph.remove("corpus/awkward.txt")
        graph.push(neo4j)
        assert cypher(neo4j, theirs) == [["x", "Ada Orlo"]]
        assert indexed(graph, neo4j) == indexed(graph)
        graph.ingest("corpus")
        graph.push(neo4j)
        assert cypher(neo4j, theirs) == [["x", "Ada Orlo"]]
        assert indexed(graph, neo4j) == indexed(graph)
    finally:
        cypher(neo4j, "MATCH (d:Theirs) DETACH DELETE d")


def test_another_graph_needs_replace(sample, neo4j, run):
    sample.push(neo4j, replace=True)
    write_corpus("other", 1, 1)
    assert "--replace" in run("ingest", "other", "--neo4j", neo4j, status=1).stderr
    run("ingest", "other")
    assert "--replace" in run("push", neo4j, status=1).stderr
    run("push", neo4j, "--replace")
    assert indexed(Graph(), neo4j) == indexed(Graph())


def test_a_wrong_password_or_address_is_one_line(graph, neo4j, run, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "wrong-secret")
    nowhere = f"bolt://127.0.0.1:{servers.free_port()}"
    causes = {neo4j: "refused the login", nowhere: "does not answer", "oops": "not a Neo4j address"}
    for uri, cause in (
        causes | {nowhere.replace("//", "//me:wrong-secret@"): "out of the URI"}
    ).items():
        (line,) = run("push", uri, status=1).stderr.splitlines()
        assert cause in line and "secret" not in line


@pytest.mark.usefixtures("needs_java")
def test_a_push_resumes_after_the_server_is_killed(monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "test-password")
    write_corpus("corpus", 150, 40)
    graph, server = Graph(), servers.Neo4j(Path("home"), "test-password")
    graph.ingest("corpus")
    with server:
        push = subprocess.Popen(
            [sys.executable, "-m", "kgbuild", "push", server.uri], stderr=subprocess.PIPE, text=True
        )
        while push.poll() is None and cypher(server.uri, "MATCH (d:Document) RETURN count(d)") == [
            [0]
        ]:
            time.sleep(0.02)
    (line,) = push.communicate()[1].splitlines()
    assert "does not answer" in line or "unavailable" in line
    with server:
        assert 0 < graph.push(server.uri).sent < 150
        assert indexed(graph, server.uri) == indexed(graph)


@pytest.mark.usefixtures("needs_java")
def test_the_bulk_loader(graph, monkeypatch):
    graph.export("csv", "neo4j-csv")
    graph.export("csv", "neo4j-csv")
    assert (
        Path("csv/load-neo4j.sh").read_bytes()
        == (bundled.folder("loaders") / "load-neo4j.sh").read_bytes()
    )
    home, admin = Path("home").resolve(), Path("neo4j-admin").resolve()
    (home / "conf").mkdir(parents=True)
    (home / "conf/neo4j.conf").touch()
    admin.write_text(
        f'#!/bin/sh\nexec {" ".join(servers.java("neo4j"))} org.neo4j.cli.AdminTool "$@"'
    )
    admin.chmod(0o755)
    for name, value in {
        "ADMIN": admin,
        "HOME": home,
        "CONF": home / "conf",
        "PASSWORD": "test-password",
    }.items():
        monkeypatch.setenv(f"NEO4J_{name}", str(value))
    subprocess.run(["sh", "csv/load-neo4j.sh"], check=True)
    with servers.Neo4j(home, "test-password") as server:
        assert indexed(graph, server.uri) == indexed(graph)
        assert graph.push(server.uri).sent == 0
