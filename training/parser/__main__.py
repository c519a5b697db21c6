"""python -m training.parser DATA"""

import logging
from pathlib import Path

import click
import torch

from kgbuild.bundled import PARSER_MODEL
from training.parser.export import export
from training.parser.fit import fit


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--checkpoint", type=Path, default="build/parser.pt", show_default=True)
@click.option("--output", type=Path, default=PARSER_MODEL, help="Default: the package's model.")
@click.option("--epochs", default=20, show_default=True)
@click.option("--threads", default=1, show_default=True, help="More helps only on idle cores.")
def main(data: Path, checkpoint: Path, output: Path, epochs: int, threads: int) -> None:
    """Train the parser on DATA, or resume from the checkpoint, and export it."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    torch.set_num_threads(threads)
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    fit(data, checkpoint, epochs)
    export(data, checkpoint, output)


main()
