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
@options.extraction
def extract(paths: tuple[Path, ...], format_: str, jobs: int | None, **settings: Any) -> None:
    """Print the facts in files or folders, or in standard input (-)."""
    _print_documents(paths, format_, jobs, settings)


@click.command()
@options.inputs
def parse(paths: tuple[Path, ...], jobs: int | None, **settings: Any) -> None:
    """Print the trees of files or folders, or of standard input (-), as CoNLL-U."""
    _print_documents(paths, "conllu", jobs, settings)


def _print_documents(
    paths: tuple[Path, ...], format_: str, jobs: int | None, settings: Any
) -> None:
    from kgbuild.api.settings import options_from
    from kgbuild.facts import Document
    from kgbuild.read import files
    from kgbuild.read.records import Reading
    from kgbuild.views.formats import render
    from kgbuild.workers import map_documents

    reading = Reading(settings.pop("text_field"), settings.pop("day_first"))
    listing = files.find(paths)
    failures = listing.failures

    def documents() -> Iterator[Document]:
        for path in listing.files:
            for item in files.read(path, Path.cwd(), reading):
                if isinstance(item, InputError):
                    failures.append(item)
                else:
                    yield item

    work = partial(render, format_, options_from(settings))
    for document, outcome in map_documents(work, documents(), jobs):
        if isinstance(outcome, InputError):
            failures.append(outcome)
        elif format_ in ("text", "nested"):
            several = len(listing.files) > 1 or (document.record and document.source != "-")
            sys.stdout.write(output.harmless(f"== {document.where}\n\n" * bool(several) + outcome))
        else:
            sys.stdout.write(outcome)
    output.say_left_out(listing.other_kinds)
    output.list_errors(failures)
    sys.exit(bool(failures))
