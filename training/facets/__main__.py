"""python -m training.facets DATA"""

import logging
from pathlib import Path

import click
import numpy as np

from kgbuild import bundled
from training.facets import silver, sources
from training.facets.fit import calibrated, weighted
from training.facets.student import student

MIN_WEIGHT = 0.5  # the dictionaries' labels are too noisy for the two networks


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--checkpoints", type=Path, default="build/facets", show_default=True)
@sources.wordnet_option
def main(data: Path, checkpoints: Path, wordnet: Path) -> None:
    """Train the package's facet classifier."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    checkpoints.mkdir(parents=True, exist_ok=True)
    everything = weighted(sources.training_sources(data, wordnet))
    linear = calibrated(everything)
    labelled = [(item, weight) for item, weight in everything if weight >= MIN_WEIGHT]
    lessons = list(silver.lessons(data, labelled, linear, checkpoints / "facet-lessons.pickle"))
    sure = dict(zip(linear.labels, np.eye(len(linear.labels), dtype=np.float32), strict=True))
    lessons += [(item.instance, weight * sure[item.label]) for item, weight in labelled]
    student(linear.labels, lessons).save(bundled.FACET_MODEL)


main()
