"""The facet classifier: multinomial logistic regression, and beside it one hidden layer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kgbuild import bundled, weights
from kgbuild.errors import KgbuildError
from kgbuild.label.features import Site, Vectors, structural, textual


class Instance(NamedTuple):
    vector: Vectors
    features: list[str]


def instance_of(site: Site, vectors: Vectors) -> Instance:
    return Instance(textual(site, vectors), structural(site))


@dataclass(frozen=True)
class Classifier:
    labels: list[str]
    rows: dict[str, int]  # each structural feature's row of `sparse`
    dense: Vectors
    sparse: Vectors
    bias: Vectors
    hidden: Vectors  # reads the word vectors; with no columns, the model is linear
    hidden_bias: Vectors
    output: Vectors

    @classmethod
    def load(cls, content: bytes | None = None, where: object = "the facet model") -> Classifier:
        """Read a model file's content, or the bundled model."""
        manifest, arrays = weights.load(
            bundled.FACET_MODEL.read_bytes() if content is None else content, where
        )
        if "labels" not in manifest or "hidden" not in arrays:
            raise KgbuildError(f"{where}: this is not a facet model")
        rows = {feature: row for row, feature in enumerate(manifest["features"])}
        return cls(manifest["labels"], rows, **arrays)

    def save(self, path: Path) -> None:
        manifest = {"labels": self.labels, "features": sorted(self.rows, key=self.rows.__getitem__)}
        arrays = {
            name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)
        }
        weights.save(path, manifest, arrays)

    def scores(self, instances: Sequence[Instance]) -> Vectors:
        rows = np.array([self.rows.get(f, -1) for instance in instances for f in instance.features])
        starts = list(
            accumulate((len(instance.features) for instance in instances[:-1]), initial=0)
        )
        known = self.sparse.take(rows, 0) * (rows >= 0)[:, None]
        vectors = np.array([instance.vector for instance in instances])
        scores: Vectors = vectors @ self.dense + self.bias + np.add.reduceat(known, starts)
        scores += np.maximum(vectors @ self.hidden + self.hidden_bias, 0) @ self.output
        return scores

    def predict(self, instances: Sequence[Instance]) -> list[tuple[str, float]]:
        """Give each instance's label and the calibrated chance that it is right."""
        chances = weights.softmax(self.scores(instances))
        best = zip(chances.argmax(1).tolist(), chances.max(1).tolist(), strict=True)
        return [(self.labels[label], round(chance, 3)) for label, chance in best]
