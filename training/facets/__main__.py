"""python -m training.facets DATA"""

from pathlib import Path

import click

from kgbuild import bundled
from training.facets import sources
from training.facets.fit import calibrated, weighted


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@sources.wordnet_option
def main(data: Path, wordnet: Path) -> None:
    """Train the package's facet classifier."""
    calibrated(weighted(sources.training_sources(data, wordnet))).save(bundled.FACET_MODEL)


main()
