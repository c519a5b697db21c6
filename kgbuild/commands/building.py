"""The commands that change a graph."""

import shlex
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from kgbuild.commands import options, output
from kgbuild.commands.output import count


@click.command()
@options.inputs
@options.graph
@options.min_confidence
def ingest(paths: tuple[Path, ...], graph: Path, jobs: int | None, **settings: Any) -> None:
    """Add new and changed documents to the graph."""
    from kgbuild import ingest as ingesting
    from kgbuild.pipeline import Options
    from kgbuild.store.store import open_store

    started = time.monotonic()
    with _progress_bar() as progress:
        report = ingesting.ingest(graph, paths, Options(**settings), jobs, progress)
    changes = {
        "updated": report.updated,
        "unchanged": report.unchanged,
        "failed": len(report.failures),
    }
    others = "".join(f", {number:,} {what}" for what, number in changes.items() if number)
    output.say(
        f"{count(report.added, 'document')} added{others}, in {time.monotonic() - started:.1f} s."
    )
    if report.other_kinds:
        kinds = ", ".join(kind or "no extension" for kind, _ in report.other_kinds.most_common(5))
        output.say(
            f"Left out {count(report.other_kinds.total(), 'file')} of other kinds ({kinds})."
        )
    with open_store(graph) as store:
        totals = store.counts()
    output.say(
        f"{graph} holds {count(totals['facts'], 'fact')} and {count(totals['entities'], 'entity')} "
        f"from {count(totals['documents'], 'document')}."
    )
    where = "" if graph == Path("graph.kg") else f" -g {shlex.quote(str(graph))}"
    output.say(f"Next: kgbuild query facets{where}")
    output.fail_if_any(report.failures)


@contextmanager
def _progress_bar() -> Iterator[Callable[[float], None]]:
    if not click.get_text_stream("stderr").isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Ingesting", total=1)
        yield lambda share: bar.update(task, completed=share)
