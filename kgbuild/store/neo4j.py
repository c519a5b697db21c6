"""Keep a copy of the graph in a Neo4j database, beside whatever else it holds."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Any

from neo4j import ManagedTransaction, Session

from kgbuild.batching import batched
from kgbuild.errors import Neo4jError
from kgbuild.graph.schema import EDGES, INDEXED, NODES, Row, Rows
from kgbuild.store.bolt import open_session
from kgbuild.store.replica import Changes, synchronise
from kgbuild.store.store import Store

BATCH_FACTS, BATCH_NODES, BATCH_DOCUMENTS = 2000, 5000, 25

# A node that the user has joined to others is only marked as removed, so that their edges stay.
_REMOVE = f"""
    CALL {{ WITH n MATCH (n)-[r:{"|".join(EDGES)}]->(:Kgbuild) WHERE r.role = type(r) DELETE r }}
    WITH collect(n) AS nodes UNWIND nodes AS n
    CALL {{ WITH n WITH n WHERE EXISTS {{ (n)--() }}
        REMOVE n:{":".join(NODES)}, n.digest, n.document SET n:KgbuildRemoved }}
    WITH n WHERE NOT EXISTS {{ (n)--() }} DELETE n
"""
_REMOVE_DOCUMENTS = f"""
    CALL {{ MATCH (n:Kgbuild) WHERE n.document IN $ids RETURN n
        UNION MATCH (n:Kgbuild) WHERE n.id IN $ids RETURN n }} {_REMOVE}"""


def _merging(label: str) -> str:
    return (
        f"UNWIND ${label} AS row MERGE (n:Kgbuild {{id: row.id}}) SET n += row, "
        f"n:{label} REMOVE n:KgbuildRemoved"
    )


def _creating(label: str) -> str:
    return f"UNWIND ${label} AS row CREATE (n:Kgbuild:{label}) SET n = row"


def _adding(writing: Callable[[str], str]) -> str:
    """One statement for whole documents. Edges find their ends by place, not through an index."""
    parts = [f"CALL {{ {writing(label)} RETURN collect(n) AS {label} }}" for label in NODES]
    parts.append(
        "CALL { UNWIND $shared AS id OPTIONAL MATCH (n:Kgbuild {id: id}) RETURN "
        "collect(coalesce(n, 0)) AS shared }"
    )
    parts.append(f"WITH {' + '.join(NODES)} + shared AS nodes")
    parts += [
        f"CALL {{ WITH nodes UNWIND ${name} AS row WITH nodes[row[0]] AS a, "
        "nodes[row[1]] AS b, row "
        f"CREATE (a)-[r:{name}]->(b) SET r = row[2] }}"
        for name in EDGES
    ]
    return "\n".join(parts)


def _parameters(graphs: list[Rows]) -> dict[str, list[Any]]:
    values: dict[str, list[Any]] = {
        label: [_filled(row) for graph in graphs for row in graph[label]] for label in NODES
    }
    places = {row["id"]: at for at, row in enumerate(r for label in NODES for r in values[label])}
    own = len(places)
    for name, edge in EDGES.items():
        values[name] = [
            [
                places[row["from"]],
                places.setdefault(row["to"], len(places)),
                {k: row[k] for k in edge.properties if row.get(k) is not None},
            ]
            for graph in graphs
            for row in graph[name]
        ]
    return values | {"shared": list(places)[own:]}


def _replace(transaction: ManagedTransaction, ids: set[str], values: dict[str, list[Any]]) -> None:
    """MERGE is slower than CREATE, and only needed to bring back a node marked as removed."""
    if ids:
        transaction.run(_REMOVE_DOCUMENTS, ids=list(ids)).consume()
    marked = transaction.run("MATCH (n:KgbuildRemoved) RETURN count(n)").value()[0]
    transaction.run(_adding(_merging if marked else _creating), values).consume()


def _filled(row: Row) -> Row:
    return {key: value for key, value in row.items() if value is not None}


class Neo4jReplica:
    def __init__(self, session: Session) -> None:
        self._session = session

    def _write(self, *statements: tuple[str, dict[str, Any]]) -> list[list[Any]]:
        """Run statements in one transaction, and give the rows of the last."""

        def work(transaction: ManagedTransaction) -> list[list[Any]]:
            return [transaction.run(query, values).values() for query, values in statements][-1]

        return self._session.execute_write(work)

    def holder(self) -> str | None:
        """Give the id of the graph that the database holds."""
        rows = self._write(("MATCH (n:KgbuildGraph) RETURN n.graph", {}))
        return rows[0][0] if rows else None

    def claim(self, graph: str) -> None:
        self._write(
            (
                "CREATE CONSTRAINT kgbuild_id IF NOT EXISTS FOR (n:Kgbuild) REQUIRE n.id IS UNIQUE",
                {},
            ),
            *(
                (f"CREATE INDEX kgbuild_{key} IF NOT EXISTS FOR (n:Kgbuild) ON (n.{key})", {})
                for key in INDEXED
            ),
        )
        self._write(("CALL db.awaitIndexes()", {}))
        self._write(("MERGE (n:KgbuildGraph) SET n.graph = $graph", {"graph": graph}))

    def digests(self, label: str) -> dict[str, str]:
        query = (
            f"MATCH (n:Kgbuild:{label}) WHERE n.digest IS NOT NULL RETURN collect([n.id, n.digest])"
        )
        return dict(self._write((query, {}))[0][0])

    def put_entities(self, new: list[Row], changed: list[Row]) -> None:
        rows = iter([*new, *changed])
        while batch := list(islice(rows, BATCH_NODES)):
            self._write((_merging("Entity"), {"Entity": batch}))

    def replace_documents(self, stale: list[str], graphs: Iterator[Rows]) -> None:
        """Each batch is prepared while the server writes the one before."""
        left = set(stale)
        with ThreadPoolExecutor(1) as sender:
            sending: Future[object] = sender.submit(object)
            for batch in batched(graphs, BATCH_FACTS, lambda graph: 1 + len(graph["Fact"])):
                replaced = left.intersection(graph["Document"][0]["id"] for graph in batch)
                values = _parameters(batch)
                sending.result()
                sending = sender.submit(self._session.execute_write, _replace, replaced, values)
                left -= replaced
            sending.result()
        self._remove(list(left), BATCH_DOCUMENTS)

    def delete_entities(self, ids: list[str]) -> None:
        self._remove(ids, BATCH_NODES)

    def _remove(self, ids: list[str], size: int) -> None:
        for start in range(0, len(ids), size):
            self._write((_REMOVE_DOCUMENTS, {"ids": ids[start : start + size]}))


def _refuse_another(replica: Neo4jReplica, graph: str | None, uri: str) -> None:
    if replica.holder() not in (None, graph):
        raise Neo4jError(
            f"{uri}: this database holds another kgbuild graph; `kgbuild push "
            "--replace` replaces it"
        )


def check(uri: str, graph: str | None) -> None:
    """Fail now, if a push of this graph would."""
    with open_session(uri) as session:
        _refuse_another(Neo4jReplica(session), graph, uri)


def push(store: Store, uri: str, replace: bool) -> Changes:
    with open_session(uri) as session:
        replica = Neo4jReplica(session)
        if not replace:
            _refuse_another(replica, store.meta("graph"), uri)
        replica.claim(store.meta("graph"))
        return synchronise(store, replica)
