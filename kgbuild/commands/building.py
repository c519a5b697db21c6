"""The commands that change a graph."""

from __future__ import annotations

import shlex
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgbuild.commands import options, output, sharing
from kgbuild.commands.output import count

if TYPE_CHECKING:
    from kgbuild.api.graph import Graph
    from kgbuild.ingest import Progress, Report


@click.command()
@options.inputs
@options.extraction
@click.option("--prune", is_flag=True, help="Remove documents under PATHS whose files are gone.")
@click.option("--neo4j", metavar="URI", help="Then push the changes to this Neo4j server.")
@click.option("--cluster", metavar="ADDRESS", help="Extract on the workers of this Dask scheduler.")
@options.graph
def ingest(paths: tuple[Path, ...], graph: Graph, neo4j: str | None, **settings: Any) -> None:
    """Add new and changed documents to the graph."""
    started = time.monotonic()
    if neo4j:
        graph.check_push(neo4j)
    with _progress_bar() as progress:
        report = graph.ingest(paths, progress=progress, **settings)
    output.list_errors(report.failures)
    _summarise(report, time.monotonic() - started)
    _say_totals(graph)
    if neo4j:
        sharing.send(graph, neo4j, replace=False)
    where = "" if graph.folder == Path("graph.kg") else f" -g {shlex.quote(str(graph.folder))}"
    output.say(f"Next: kgbuild query facets{where}, or kgbuild view{where}")
    sys.exit(bool(report.failures))


def _summarise(report: Report, seconds: float) -> None:
    changes = {
        "updated": report.updated,
        "unchanged": report.unchanged,
        "removed": report.removed,
        "failed": len(report.failures),
    }
    others = "".join(f", {number:,} {what}" for what, number in changes.items() if number)
    output.say(f"{count(report.added, 'document')} added{others}, in {seconds:.1f} s.")
    output.say_left_out(report.other_kinds)


def _say_totals(graph: Graph) -> None:
    totals = graph.stats()
    output.say(
        f"{graph.folder} holds {count(totals['facts'], 'fact')} and "
        f"{count(totals['entities'], 'entity')} from {count(totals['documents'], 'document')}."
    )


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda share, stored: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Ingesting", total=1)
        yield lambda share, stored: bar.update(
            task, completed=share, description=count(stored, "document")
        )


@click.command()
@click.argument("sources", nargs=-1, required=True)
@options.graph
def remove(sources: tuple[str, ...], graph: Graph) -> None:
    """Take documents out, by file, folder, FILE#RECORD or id."""
    output.say(f"{count(graph.remove(*sources), 'document')} removed.")
    _say_totals(graph)


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--clear", is_flag=True, help="Undo all aliases.")
@options.graph
def aliases(file: Path | None, clear: bool, graph: Graph) -> None:
    """Merge or part entities as FILE says. With no FILE, print the aliases in force."""
    if file and clear:
        raise click.UsageError("give FILE or --clear, not both")
    if file or clear:
        graph.set_aliases(file)
        _say_totals(graph)
    else:
        sys.stdout.write(graph.aliases())


@click.group()
def train() -> None:
    """Train a model on your own examples."""


@train.command()
@click.argument("examples", type=click.Path(path_type=Path))
@click.option("-o", "--output", "file", type=click.Path(path_type=Path), required=True)
def facets(examples: Path, file: Path) -> None:
    """Correct facet labels, or add your own, from JSON Lines of {"text", "facet", "label"}."""
    from kgbuild.api.texts import train_facets

    right, total = train_facets(examples, file)
    output.say(f"Wrote {file}, which labels {right} of the {count(total, 'example')} as given.")
    output.say(f"Next: kgbuild ingest PATH --facet-model {shlex.quote(str(file))}")
