"""The commands that answer with a table."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from kgbuild.commands import options, output
from kgbuild.query.table import Table

if TYPE_CHECKING:
    from kgbuild.api.graph import Graph


@click.command()
@click.argument("cypher", metavar="[CYPHER|NAME]", required=False)
@click.option("--param", "-p", "params", multiple=True, metavar="K=V", help="A value for $K.")
@click.option("--neo4j", metavar="URI", help="Ask this Neo4j server, not the graph's folder.")
@output.table_format
@options.graph
def query(
    cypher: str | None, params: tuple[str, ...], neo4j: str | None, format_: str, graph: Graph
) -> None:
    """Run read-only Cypher or a named query. With no argument, list the named queries."""
    from kgbuild.query import named

    if cypher is None:
        listed = [
            (name, [k if v is None else f"{k}={v}" for k, v in q.defaults.items()], q.summary)
            for name, q in named.named_queries().items()
        ]
        output.print_table(Table(("name", "parameters", "answers"), listed), format_)
        return
    found = named.look_up(cypher)
    given = {}
    for param in params:
        name, equals, value = param.partition("=")
        if not equals:
            raise click.BadParameter(f"write {param}=VALUE", param_hint="--param")
        given[name] = named.typed(found, name, value)
    output.print_table(graph.query(cypher, given, neo4j), format_)


@click.command()
@click.argument("text", metavar="QUERY")
@output.table_format
@options.graph
def sparql(text: str, format_: str, graph: Graph) -> None:
    """Run SPARQL on the graph's RDF. Prefixes such as kg: and rdfs: are declared."""
    output.print_table(graph.sparql(text), format_)


@click.command()
@output.table_format
@options.graph
def stats(format_: str, graph: Graph) -> None:
    """Count the graph's documents, facts, facets and entities."""
    counts = graph.stats()
    output.print_table(Table(list(counts), [counts.values()]), format_)


@click.command()
@click.option(
    "--type",
    "type_",
    type=click.Choice(["person", "organisation", "place", "other", "concept"]),
    help="Default: all but concepts.",
)
@click.option("--duplicates", is_flag=True, help="Suggest pairs that may be one entity.")
@options.limit(50)
@output.table_format
@options.graph
def entities(type_: str | None, duplicates: bool, limit: int, format_: str, graph: Graph) -> None:
    """List the entities with most facts."""
    if duplicates:
        found = (
            pair
            for pair in graph.duplicates(10**9 if type_ else limit)
            if type_ in (None, pair[0].type)
        )
        pairs = [(one.name, one.facts, two.name, two.facts, why) for one, two, why in found][:limit]
        table = Table(("name", "facts", "other name", "other facts", "reason"), pairs)
    else:
        rows = (
            (e.name, e.type, e.facts, e.documents, [a for a in e.aliases if a != e.name])
            for e in graph.entities(type_, limit)
        )
        table = Table(("name", "type", "facts", "documents", "aliases"), rows)
    output.print_table(table, format_)
