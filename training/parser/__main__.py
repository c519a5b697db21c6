"""python -m training.parser DATA"""

import logging
from pathlib import Path

import click
import torch

from kgbuild.bundled import PARSER_MODEL
from training.parser.export import export
from training.parser.recipe import Recipe


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--checkpoints", type=Path, default="build/parser", show_default=True)
@click.option("--output", type=Path, default=PARSER_MODEL, help="Default: the package's model.")
@click.option("--base", is_flag=True, help="Export the full-size network, with no distillation.")
@click.option("--threads", default=1, show_default=True, help="More helps only on idle cores.")
def main(data: Path, checkpoints: Path, output: Path, base: bool, threads: int) -> None:
    """Train the parser on DATA, or resume from the checkpoints, and export it."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    torch.set_num_threads(threads)
    checkpoints.mkdir(parents=True, exist_ok=True)
    recipe = Recipe(data, checkpoints)
    export(data, recipe.base() if base else recipe.student(), output)


main()
