"""Fit the classifier that ships, to the teacher's answers and the labelled facets."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.label.classifier import Classifier, Instance
from kgbuild.label.features import Vectors
from kgbuild.parse.encoding import pad

WIDTH, EPOCHS, BATCH, MIN_COUNT = 192, 14, 256, 8
DENSE_RATE, SPARSE_RATE, DROPOUT, DECAY = 2e-3, 0.05, 0.25, 0.1

Lesson = tuple[Instance, Vectors]  # with the chance of each label, times its weight


class _Network(nn.Module):
    def __init__(self, size: int, features: int, labels: int) -> None:
        super().__init__()
        self.dense, self.hidden = nn.Linear(size, labels), nn.Linear(size, WIDTH)
        self.output = nn.Linear(WIDTH, labels, bias=False)
        self.sparse = nn.EmbeddingBag(features + 1, labels, mode="sum", padding_idx=0)
        nn.init.zeros_(self.sparse.weight)

    def forward(self, vectors: Tensor, features: Tensor) -> Tensor:
        vectors = vectors * functional.dropout(torch.ones(vectors.shape[1]), DROPOUT)
        hidden = functional.dropout(self.hidden(vectors).relu(), DROPOUT)
        scores: Tensor = self.dense(vectors) + self.sparse(features) + self.output(hidden)
        return scores


def _train(network: _Network, vectors: Tensor, features: Tensor, chances: Tensor) -> None:
    layers = nn.ModuleList([network.dense, network.hidden, network.output])
    optimisers = (
        torch.optim.AdamW(layers.parameters(), DENSE_RATE, weight_decay=DECAY, fused=True),
        torch.optim.Adagrad(
            network.sparse.parameters(), SPARSE_RATE, initial_accumulator_value=1e-6, fused=True
        ),
    )
    steps = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(vectors)).split(BATCH)]
    schedules = [torch.optim.lr_scheduler.LinearLR(o, 1, 0, len(steps)) for o in optimisers]
    for batch in steps:
        network.zero_grad()
        scores = network(vectors[batch], features[batch])
        torch.autograd.backward(functional.cross_entropy(scores, chances[batch]))
        for schedule in schedules:
            schedule.optimizer.step()
            schedule.step()


def student(labels: list[str], lessons: Sequence[Lesson]) -> Classifier:
    instances, chances = zip(*lessons, strict=True)
    counts = Counter(feature for instance in instances for feature in instance.features)
    kept = sorted(feature for feature, count in counts.items() if count >= MIN_COUNT)
    rows = {feature: row for row, feature in enumerate(kept)}
    features = pad([[rows.get(f, -1) + 1 for f in instance.features] for instance in instances])
    vectors = np.array([instance.vector for instance in instances])
    mean, spread = vectors.mean(0), 3 * vectors.std(0)
    torch.manual_seed(0)
    network = _Network(len(mean), len(rows), len(labels))
    _train(
        network, *map(torch.from_numpy, ((vectors - mean) / spread, features, np.array(chances)))
    )
    state = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
    dense, hidden = (state[f"{name}.weight"].T / spread[:, None] for name in ("dense", "hidden"))
    return Classifier(
        labels,
        rows,
        dense,
        state["sparse.weight"][1:],
        state["dense.bias"] - mean @ dense,
        hidden,
        state["hidden.bias"] - mean @ hidden,
        state["output.weight"].T,
    )
