"""python -m training.coreference DATA"""

from pathlib import Path

import click

from kgbuild import bundled, weights
from kgbuild.resolve.scorer import Scorer
from training.coreference import corpora
from training.coreference.choices import choices
from training.coreference.fit import fit, untrained
from training.parser.pretrained import SMALL_SIZE

ROUNDS = 3  # each sees the chains that the one before makes


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Train the package's antecedent scorer."""
    documents = [
        *corpora.gum(data / "gum/train.conllu"),
        *corpora.litbank(data / "litbank"),
        *corpora.gap(data / "gap/gap-development.tsv"),
    ]
    features, arrays = untrained(SMALL_SIZE.width)
    for _ in range(ROUNDS):
        features, arrays = fit(choices(documents, Scorer(features, arrays)))
    weights.save(bundled.COREFERENCE_MODEL, {"features": features}, arrays)


main()
