"""The commands that answer with facts, each beside its sentence and its source."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import click

from kgbuild.commands import options, output
from kgbuild.commands.output import count, harmless

if TYPE_CHECKING:
    from kgbuild.api.graph import Graph
    from kgbuild.query.results import Fact

facts_format = click.option(
    "--format", "format_", type=click.Choice(["text", "jsonl"]), default="text", show_default=True
)


@click.command()
@click.argument("name", nargs=-1, required=True)
@options.limit(20)
@options.asserted
@options.min_confidence
@facts_format
@options.graph
def about(name: tuple[str, ...], format_: str, graph: Graph, **wanted: Any) -> None:
    """Show the facts that tell most about an entity, by any of its names."""
    entity, *others = graph.find(" ".join(name))
    output.say(
        f"{entity.name} ({entity.type}): {count(entity.facts, 'fact')} in "
        f"{count(entity.documents, 'document')}"
    )
    if others:
        rivals = (f"{e.name} ({e.id})" if e.name == entity.name else e.name for e in others[:5])
        output.say(f"It may also mean: {', '.join(rivals)}")
    output.say("")
    _print_facts(graph.about(entity.id, **wanted), format_)


@click.command()
@click.argument("words", nargs=-1, required=True)
@options.limit(20)
@options.asserted
@options.min_confidence
@facts_format
@options.graph
def search(words: tuple[str, ...], format_: str, graph: Graph, **wanted: Any) -> None:
    """Show the facts that hold all of some words."""
    _print_facts(graph.search(" ".join(words), **wanted), format_)


@click.command()
@click.argument("start", metavar="A")
@click.argument("end", metavar="B")
@click.option("--concepts", is_flag=True, help='Also go through concepts, such as "cholera".')
@options.asserted
@facts_format
@options.graph
def path(start: str, end: str, concepts: bool, asserted: bool, format_: str, graph: Graph) -> None:
    """Show a shortest chain of facts that connects two entities."""
    _print_facts(graph.path(start, end, concepts, asserted), format_)


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: any free port.")
@click.option("--browser/--no-browser", default=True, help="Open the page. Default: yes.")
@options.graph
def view(port: int, browser: bool, graph: Graph) -> None:
    """Explore the graph and its evidence in a page on this machine."""
    import threading
    import webbrowser
    from contextlib import suppress

    from kgbuild.explorer.server import Server

    graph.stats()
    with Server(graph.folder, port) as server, suppress(KeyboardInterrupt):
        click.echo(server.url)
        output.say("Press Ctrl-C to stop.")
        if browser:
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever()


def _print_facts(facts: list[Fact], format_: str) -> None:
    from dataclasses import asdict

    from kgbuild.graph.document import json_line

    for fact in facts:
        if format_ == "jsonl":
            sys.stdout.write(json_line(asdict(fact)))
            continue
        mark = (
            ""
            if fact.asserted
            else click.style(harmless(f"[not asserted: {fact.qualifiers}] "), "yellow")
        )
        click.echo(mark + click.style(harmless(fact.resolved_text), bold=True))
        click.echo(harmless(f"  > {' '.join(fact.sentence.text.split())}"))
        click.secho(harmless(f"  {fact.document}; confidence {fact.confidence:.2f}\n"), dim=True)
    if not facts:
        output.say("No facts.")
