"""The commands that take a graph to other systems."""

from pathlib import Path

import click

from kgbuild.commands import options, output


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--format", "format_", metavar="FORMAT", help="Default: FILE's extension.")
@click.option(
    "--dialect",
    type=click.Choice(["rdf12", "star", "plain"]),
    help="RDF 1.2 (the default), the RDF-star of 2021, or RDF 1.1.",
)
@click.option("--base", metavar="IRI", help="What the IRIs of facts and entities start with.")
@options.graph
def export(
    file: Path, format_: str | None, dialect: str | None, base: str | None, graph: Path
) -> None:
    """Write the graph as .ttl, .trig, .nt, .nq, .jsonld or .jsonl."""
    from kgbuild.export import files
    from kgbuild.store.store import open_store

    with open_store(graph) as store:
        files.export(store, file, format_, dialect, base)
    output.say(f"Wrote {file}.")
