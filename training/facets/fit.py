"""Fit and calibrate StuffIE's logistic regression, on the labelled facets alone."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.optimize import minimize_scalar
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from kgbuild.label.classifier import Classifier
from kgbuild.weights import softmax
from training.facets.sources import Labelled

DENSE_SCALE, INVERSE_PENALTY, COMPONENTS = 0.06, 3.0, 256
SOURCE_WEIGHTS = {"streusle": 1.0, "model-labelled": 2.0, "written": 2.0, "dictionary": 0.1}

Weighted = tuple[Labelled, float]


def weighted(sources: Mapping[str, Sequence[Labelled]]) -> list[Weighted]:
    return [
        (item, SOURCE_WEIGHTS[name] * (1.0 if item.of_verb else 0.5))
        for name, items in sources.items()
        for item in items
    ]


def fit(data: Sequence[Weighted], textual: bool = True, structural: bool = True) -> Classifier:
    instances = [item.instance for item, _ in data]
    counts = Counter(feature for instance in instances for feature in instance.features)
    rows = {feature: row for row, feature in enumerate(sorted(counts))}
    cells = [(at, rows[f]) for at, instance in enumerate(instances) for f in instance.features]
    flags = sparse.csr_array(
        (np.full(len(cells), float(structural)), tuple(zip(*cells, strict=True)))
    )
    vectors = np.array([instance.vector for instance in instances])
    mean = vectors.mean(0)
    # Fitting on the main components is several times faster, and folds back into one matrix.
    basis = (
        np.linalg.eigh(np.cov(vectors, rowvar=False))[1][:, -COMPONENTS:] * DENSE_SCALE * textual
    )
    inputs = sparse.hstack([sparse.csr_array((vectors - mean) @ basis), flags], format="csr")
    model = LogisticRegression(C=INVERSE_PENALTY, max_iter=400, tol=1e-4)
    model.fit(inputs, [item.label for item, _ in data], [weight for _, weight in data])
    dense = basis @ model.coef_.T[:COMPONENTS]
    no_layer = dense[:, :0], mean[:0], dense[:0]
    arrays = (dense, model.coef_.T[COMPONENTS:], model.intercept_ - mean @ dense, *no_layer)
    return Classifier(
        model.classes_.tolist(), rows, *(array.astype(np.float32) for array in arrays)
    )


def calibrated(data: Sequence[Weighted]) -> Classifier:
    """Scale the scores by the temperature that fits three held-out folds best."""
    held_out = []
    for train, test in KFold(3, shuffle=True, random_state=0).split(data):
        model = fit([data[at] for at in train])
        items = [
            data[at][0] for at in test if data[at][1] >= 1 and data[at][0].label in model.labels
        ]
        answers = [model.labels.index(item.label) for item in items]
        held_out.append((model.scores([item.instance for item in items]), answers))

    def loss(scale: float) -> float:
        return -sum(
            float(np.log(softmax(s * scale)[range(len(a)), a] + 1e-9).sum()) for s, a in held_out
        )

    scale = float(minimize_scalar(loss, bounds=(0.3, 3), method="bounded").x)
    model = fit(data)
    return replace(
        model, dense=model.dense * scale, sparse=model.sparse * scale, bias=model.bias * scale
    )


def accuracy(model: Classifier, items: Sequence[Labelled]) -> float:
    answers = model.predict([item.instance for item in items])
    right = sum(
        label in (item.label, *item.also_right)
        for item, (label, _) in zip(items, answers, strict=True)
    )
    return 100 * right / len(items)
