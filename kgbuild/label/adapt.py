"""Adapt the facet classifier to a user's examples, which may bring labels of their own."""

from collections.abc import Sequence

import numpy as np

from kgbuild.label.classifier import Classifier, Instance
from kgbuild.weights import softmax

STEPS, RATE, PULL = 300, 0.2, 0.0005
USER_WEIGHT = 4.0  # against each anchor
DENSE_SCALE = 0.05  # of the word vectors, so that they weigh like the structural features


def adapted(
    base: Classifier, examples: Sequence[tuple[Instance, str]], anchors: Sequence[Instance]
) -> Classifier:
    """Learn the smallest change to the linear weights that fits the examples.

    The base model's training data does not ship, so its answers on the `anchors` stand in for it.
    """
    labels = list(dict.fromkeys([*base.labels, *(label for _, label in examples)]))
    instances = [*(instance for instance, _ in examples), *anchors]
    features = list(dict.fromkeys([*base.rows, *(f for i in instances for f in i.features)]))
    rows = {feature: row for row, feature in enumerate(features)}
    extra = len(labels) - len(base.labels)
    start = Classifier(
        labels,
        rows,
        np.pad(base.dense, ((0, 0), (0, extra))),
        np.pad(base.sparse, ((0, len(rows) - len(base.rows)), (0, extra))),
        np.pad(base.bias, (0, extra), constant_values=base.bias.min()),
        base.hidden,
        base.hidden_bias,
        np.pad(base.output, ((0, 0), (0, extra))),
    )
    targets = np.pad(softmax(base.scores(instances)), ((0, 0), (0, extra)))
    targets[: len(examples)] = np.eye(len(labels))[[labels.index(label) for _, label in examples]]
    used = sorted({rows[feature] for instance in instances for feature in instance.features})
    flags = np.array([np.isin(used, [rows[f] for f in i.features]) for i in instances], np.float32)
    inputs = np.hstack([DENSE_SCALE * np.array([i.vector for i in instances]), flags])
    importance = np.where(np.arange(len(instances)) < len(examples), USER_WEIGHT, 1.0)[:, None]
    scores = start.scores(instances)
    change = np.zeros((inputs.shape[1], len(labels)), np.float32)
    scale = np.full_like(change, 1e-8)
    for _ in range(STEPS):  # AdaGrad
        errors = (softmax(scores + inputs @ change) - targets) * importance
        gradient = inputs.T @ errors + PULL * len(instances) * change
        scale += gradient**2
        change -= (RATE * gradient / np.sqrt(scale)).astype(np.float32)
    start.dense[:] += DENSE_SCALE * change[: len(start.dense)]
    start.sparse[used] += change[len(start.dense) :]
    return start
