"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from kgbuild.api.graph import Graph

F = TypeVar("F", bound=Callable[..., Any])


def _opened(_context: click.Context, _option: click.Parameter, path: Path) -> "Graph":
    from kgbuild.api.graph import Graph

    return Graph(path)


def _together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def add(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return add


def limit(default: int) -> Callable[[F], F]:
    return click.option(
        "--limit", "-n", type=click.IntRange(1, 10**9), default=default, show_default=True
    )


graph = click.option(
    "-g",
    "--graph",
    type=click.Path(path_type=Path),
    default="graph.kg",
    envvar="KGBUILD_GRAPH",
    show_default=True,
    show_envvar=True,
    callback=_opened,
    help="The graph's folder.",
)
min_confidence = click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=0.0,
    help="Leave out facts that are less likely than this to be right.",
)
asserted = click.option("--asserted", is_flag=True, help="Only facts that the text commits to.")
inputs = _together(
    click.argument(
        "paths",
        nargs=-1,
        required=True,
        type=click.Path(allow_dash=True, readable=False, path_type=Path),
    ),
    click.option("--jobs", "-j", type=click.IntRange(min=1), help="Processes. Default: all cores."),
    click.option("--text-field", metavar="NAME", help="The column or field that holds the text."),
    click.option(
        "--day-first/--month-first", default=None, help="How to read a date such as 01/02/2024."
    ),
    click.option(
        "--pretokenized",
        is_flag=True,
        help="Each line is one sentence, with spaces between its tokens.",
    ),
    click.option(
        "--parser", type=click.Choice(["builtin", "stanza"]), default="builtin", show_default=True
    ),
    click.option(
        "--parser-dir", type=click.Path(path_type=Path), help="The folder of Stanza's models."
    ),
)
extraction = _together(
    click.option("--explicit", is_flag=True, help="Leave out implied facts."),
    min_confidence,
    click.option(
        "--facet-model",
        type=click.Path(path_type=Path),
        help="A model from `kgbuild train facets`.",
    ),
)
