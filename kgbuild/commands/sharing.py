"""The commands that take a graph to other systems."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgbuild.commands import options, output

if TYPE_CHECKING:
    from kgbuild.api.graph import Graph


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--format", metavar="FORMAT", help="An extension, or neo4j-csv. Default: FILE's.")
@click.option(
    "--dialect",
    type=click.Choice(["rdf12", "star", "plain"]),
    help="RDF 1.2 (the default), the RDF-star of 2021, or RDF 1.1.",
)
@click.option("--base", metavar="IRI", help="What the IRIs of facts and entities start with.")
@options.graph
def export(file: Path, graph: Graph, **how: Any) -> None:
    """Write the graph as .ttl, .trig, .nt, .nq, .jsonld, .graphml, .jsonl or CSV for Neo4j."""
    graph.export(file, **how)
    output.say(f"Wrote {file}.")


@click.command()
@click.argument("uri")
@click.option("--replace", is_flag=True, help="Replace another kgbuild graph in the database.")
@options.graph
def push(uri: str, replace: bool, graph: Graph) -> None:
    """Send what has changed to Neo4j.

    The login comes from NEO4J_USERNAME and NEO4J_PASSWORD, and the database from NEO4J_DATABASE.
    """
    send(graph, uri, replace)


def send(graph: Graph, uri: str, replace: bool) -> None:
    changes = graph.push(uri, replace)
    output.say(
        f"{output.count(changes.sent, 'document')} sent to {uri}, and {changes.removed:,} removed."
    )
