"""The commands that read documents and print what they find, with no store."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

from kgbuild.commands import options, output
from kgbuild.errors import InputError


@click.command()
@options.inputs
@click.option(
    "--format",
    "format_",
    type=click.Choice(["text", "nested", "jsonl", "tuples", "triples"]),
    default="text",
    show_default=True,
)
@click.option("--explicit", is_flag=True, help="Leave out implied facts.")
@options.min_confidence
def extract(paths: tuple[Path, ...], format_: str, jobs: int | None, **settings: Any) -> None:
    """Print the facts in files or folders, or in standard input (-)."""
    _print_documents(paths, format_, jobs, settings)


@click.command()
@options.inputs
def parse(paths: tuple[Path, ...], jobs: int | None, **settings: Any) -> None:
    """Print the trees of files or folders, or of standard input (-), as CoNLL-U."""
    _print_documents(paths, "conllu", jobs, settings)


def _print_documents(
    paths: tuple[Path, ...], format_: str, jobs: int | None, settings: dict[str, Any]
) -> None:
    from kgbuild.facts import Document
    from kgbuild.pipeline import Options
    from kgbuild.read import files
    from kgbuild.views.formats import render
    from kgbuild.workers import map_documents

    listing = files.find(paths)
    failures: list[InputError] = []

    def documents() -> Iterator[Document]:
        for path in listing.files:
            try:
                yield from files.read(path, Path.cwd())
            except InputError as error:
                failures.append(error)

    for_people = format_ in ("text", "nested")
    work = partial(render, format_, Options(**settings))
    for document, outcome in map_documents(work, documents(), jobs):
        if isinstance(outcome, InputError):
            failures.append(outcome)
        elif for_people:
            several = len(listing.files) > 1 or document.record is not None
            sys.stdout.write(output.harmless(f"== {document.where}\n\n" * several + outcome))
        else:
            sys.stdout.write(outcome)
    output.fail_if_any(failures)
