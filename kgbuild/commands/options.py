"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

graph = click.option(
    "-g",
    "--graph",
    type=click.Path(path_type=Path),
    default="graph.kg",
    envvar="KGBUILD_GRAPH",
    show_default=True,
    show_envvar=True,
    help="The graph's folder.",
)
min_confidence = click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=0.0,
    help="Leave out facts that are less likely than this to be right.",
)


def inputs(command: F) -> F:
    """Add the paths to read, and the options for reading and parsing them."""
    for add in (
        click.option(
            "--jobs", "-j", type=click.IntRange(min=1), help="Processes. Default: all cores."
        ),
        click.option(
            "--pretokenized",
            is_flag=True,
            help="Each line is one sentence, with spaces between its tokens.",
        ),
        click.argument(
            "paths",
            nargs=-1,
            required=True,
            type=click.Path(exists=True, allow_dash=True, readable=False, path_type=Path),
        ),
    ):
        command = add(command)
    return command
