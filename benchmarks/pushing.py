"""python -m benchmarks.pushing DATA URI: a push to Neo4j, against extraction and against MERGE.

This replaces the kgbuild graph in that database.
"""

import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.running import KGBUILD, data_folder, measured, print_table, write_articles
from kgbuild import Graph
from kgbuild.store.bolt import open_session
from kgbuild.store.store import open_store

SAMPLED_FACTS = 4000  # the first half warms the server up
_ONE_FACT = """
    MERGE (f:Kgbuild {id: $fact.id}) SET f:Fact, f += $fact
    MERGE (s:Kgbuild {id: $sentence.id}) SET s:Sentence, s += $sentence
    MERGE (s)-[:STATES]->(f)
    WITH f UNWIND $edges AS edge
    MERGE (end:Kgbuild {id: edge.to})
    MERGE (f)-[r:ARGUMENT]->(end) SET r += edge
"""


def _seconds_for_each_fact(graph: Graph, uri: str) -> float:
    with open_store(graph.folder) as store, open_session(uri) as session:
        statements = (
            {
                "fact": fact,
                "sentence": next(s for s in rows["Sentence"] if s["id"] == states["from"]),
                "edges": [
                    e
                    for role in ("SUBJECT", "OBJECT", "FACET")
                    for e in rows[role]
                    if e["from"] == fact["id"]
                ],
            }
            for rows in store.graphs()
            for fact, states in zip(rows["Fact"], rows["STATES"], strict=True)
        )
        times = []
        for values in list(islice(statements, SAMPLED_FACTS)):
            started = time.monotonic()
            session.run(_ONE_FACT, values).consume()
            times.append(time.monotonic() - started)
    return sum(times[len(times) // 2 :]) / (len(times) // 2)


def _clear(uri: str) -> None:
    with open_session(uri) as session:
        session.run("MATCH (n:Kgbuild) CALL { WITH n DETACH DELETE n } IN TRANSACTIONS").consume()


@click.command()
@data_folder
@click.argument("uri")
def main(data: Path, uri: str) -> None:
    with TemporaryDirectory() as scratch:
        news, graph = Path(scratch, "news"), Graph(Path(scratch, "graph.kg"))
        write_articles(data, news)
        extracting = measured(*KGBUILD, "extract", news, "--format", "jsonl").seconds
        graph.ingest(news)
        pushes = []
        for _ in range(2):
            _clear(uri)
            pushes.append(measured(*KGBUILD, "push", uri, "--replace", "-g", graph.folder).seconds)
            _clear(uri)
        merging = _seconds_for_each_fact(graph, uri) * graph.stats()["facts"]
        _clear(uri)
    times = {
        "`push`, the first": pushes[0],
        "`push`, the second, to an emptied database": pushes[1],
        "`extract`": extracting,
        "One MERGE statement for each fact, extrapolated": merging,
    }
    print_table(
        ("The news set", "Seconds", "Against the second push"),
        [(k, v, f"{v / pushes[1]:.2f}") for k, v in times.items()],
    )
    print("Goals: `extract` over 1, and MERGE at least 10.")


if __name__ == "__main__":
    main()
