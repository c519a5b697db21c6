"""python -m training.confidence DATA

The weights learn which facts from the parser's trees the gold trees give too. That sees the
parser's errors and not the rules', so judged facts then set the scale.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from kgbuild import bundled
from kgbuild.extraction.confidence import Features, features_of, log_odds
from kgbuild.facts import Document, Fact
from kgbuild.read.conllu import read_trees, split_documents
from training.confidence.judged import facts_in, judged, key_of


def _parts(fact: Fact) -> tuple[tuple[object, ...], set[str]]:
    head, subject, object_, *facets = key_of(fact).split(":")
    return (head, subject, object_, fact.negated, fact.asserted), set(facets)


def agreements(treebank: Path) -> Iterator[tuple[Features, bool]]:
    for _, _, part in split_documents(treebank.read_text(encoding="utf-8")):
        document = Document("", read_trees(part, treebank.name)[0])
        gold = [_parts(fact) for fact in facts_in(replace(document, conllu=part))]
        for fact in facts_in(document):
            core, facets = _parts(fact)
            yield features_of(fact.origin), any(core == c and facets <= f for c, f in gold)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Train the package's confidence model."""
    features, agreed = zip(
        *(pair for name in ("ewt", "gum") for pair in agreements(data / name / "dev.conllu")),
        strict=True,
    )
    columns = DictVectorizer(sparse=False)
    model = LogisticRegression(C=0.3, fit_intercept=False, max_iter=500).fit(
        columns.fit_transform(features), agreed
    )
    weights = dict(zip(columns.feature_names_, model.coef_[0].tolist(), strict=True))
    facts, verdicts = zip(*judged(data), strict=True)
    scale = LogisticRegression(C=10).fit(
        [[log_odds(features_of(f.origin), weights)] for f in facts], verdicts
    )
    scaled = {name: weight * float(scale.coef_[0, 0]) for name, weight in weights.items()}
    scaled["bias"] += float(scale.intercept_[0])
    rounded = {name: round(weight, 3) for name, weight in scaled.items()}
    bundled.CONFIDENCE_MODEL.write_text(json.dumps(rounded, indent=0) + "\n", encoding="utf-8")


main()
