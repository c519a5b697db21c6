"""The `kgbuild` command. Commands import what they need when they run, so that help is quick."""

import gc
import io
import os
import sys
from typing import Any

import click

from kgbuild.commands import asking, building, documents, evidence, output, sharing
from kgbuild.errors import KgbuildError

GC_THRESHOLD = 50_000  # at the default of 700, collecting takes a twentieth of the time


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KgbuildError as error:
            raise click.ClickException(output.harmless(str(error))) from error


@click.group(
    cls=Commands,
    commands=[
        *(building.ingest, building.remove, building.aliases, building.train),
        *(documents.extract, documents.parse),
        *(asking.query, asking.sparql, asking.stats, asking.entities),
        *(evidence.about, evidence.search, evidence.path, evidence.view),
        *(sharing.export, sharing.push),
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="kgbuild")
def main() -> None:
    """Turn English documents into a knowledge graph of nested facts."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would only spin
    gc.set_threshold(GC_THRESHOLD)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
