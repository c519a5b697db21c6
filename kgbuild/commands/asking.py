"""The commands that ask a graph questions."""

from pathlib import Path

import click

from kgbuild.commands import options, output


@click.command()
@click.argument("cypher", metavar="[CYPHER|NAME]", required=False)
@click.option("--param", "params", multiple=True, metavar="K=V", help="A value for $K.")
@output.table_format
@options.graph
def query(cypher: str | None, params: tuple[str, ...], format_: str, graph: Path) -> None:
    """Run read-only Cypher or a named query. With no argument, list the named queries."""
    from kgbuild.query import cypher as embedded
    from kgbuild.query import named

    if cypher is None:
        listed = [
            (name, [k if v is None else f"{k}={v}" for k, v in q.defaults.items()], q.summary)
            for name, q in named.named_queries().items()
        ]
        output.print_table(("name", "parameters", "answers"), listed, format_)
        return
    found = named.look_up(cypher)
    given = {}
    for param in params:
        name, equals, value = param.partition("=")
        if not equals:
            raise click.BadParameter(f"write {param}=VALUE", param_hint="--param")
        given[name] = named.typed(found, name, value)
    table = embedded.run(graph, found.cypher, named.with_defaults(found, given))
    output.print_table(table.columns, table.rows, format_)


@click.command()
@output.table_format
@options.graph
def stats(format_: str, graph: Path) -> None:
    """Count the graph's documents, facts, facets and entities."""
    from kgbuild.store.store import open_store

    with open_store(graph) as store:
        counts = store.counts()
    output.print_table(list(counts), [list(counts.values())], format_)
