"""Fit the scorer to recorded choices."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from kgbuild.resolve.scorer import Floats
from kgbuild.weights import Arrays
from training.coreference.choices import Choice

WIDTH, EPOCHS, BATCH, RATE = 64, 6, 64, 3e-3
VECTOR_SCALE, DROPOUT, DECAY = 0.15, 0.3, 0.05
CORPUS_WEIGHTS = {"gap": 2.0, "gum": 1.0, "litbank": 0.4}


def untrained(size: int) -> tuple[list[str], Arrays]:
    """Give a scorer that links nothing, to record the first round of choices with."""
    shapes = {"projection": (size, 2 * WIDTH + 1), "bias": (2 * WIDTH + 1,), "features": (1, WIDTH)}
    shapes |= {"output": (WIDTH,), "agreement": (1,)}
    return [], {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}


def _gender_probe(choices: Sequence[Choice]) -> tuple[Floats, Floats]:
    """Learn a name's gender from the pronouns that stand for it."""
    pairs = [
        (choice.vectors[at + 1], choice.gender == "female")
        for choice in choices
        if choice.gender and not choice.right[-1]
        for at in [i for i, named in enumerate(choice.named) if named and choice.right[i]][:1]
    ]
    model = LogisticRegression(C=0.05, max_iter=300, class_weight="balanced")
    model.fit(
        np.array([vector for vector, _ in pairs], np.float32), [female for _, female in pairs]
    )
    return model.coef_.T.astype(np.float32), model.intercept_.astype(np.float32)


class _Network(nn.Module):
    def __init__(self, size: int, features: int) -> None:
        super().__init__()
        self.antecedent, self.anaphor = nn.Linear(size, WIDTH), nn.Linear(size, WIDTH)
        self.features = nn.EmbeddingBag(features + 1, WIDTH, mode="sum", padding_idx=0)
        self.output = nn.Linear(WIDTH, 1, bias=False)
        self.agreement = nn.Parameter(torch.ones(1))
        self.features.weight.data *= 0.03

    def forward(self, vectors: Tensor, features: Tensor, clashes: Tensor) -> Tensor:
        vectors = vectors.float() * VECTOR_SCALE
        read = self.antecedent(vectors[:, 1:]) + self.anaphor(vectors[:, :1])
        hidden = functional.dropout(read, DROPOUT) + self.features(features.flatten(0, 1)).view_as(
            read
        )
        scores = self.output(functional.dropout(hidden.relu(), DROPOUT / 2))[..., 0]
        return functional.pad(scores + clashes * self.agreement, (0, 1))


def _tensors(choice: Choice, rows: dict[str, int], probe: tuple[Floats, Floats]) -> list[Tensor]:
    sign = {"female": 1, "male": -1, None: 0}[choice.gender]
    odds = (choice.vectors[1:] @ probe[0] + probe[1])[:, 0] * sign
    return [
        torch.from_numpy(choice.vectors),
        torch.tensor([[rows.get(feature, 0) for feature in pair] for pair in choice.features]),
        torch.from_numpy(np.minimum(odds, 0) * choice.named).float(),
        torch.tensor([1 + right for right in choice.right[:-1]]),  # 0 is left for padding
    ]


def fit(choices: Sequence[Choice]) -> tuple[list[str], Arrays]:
    counts = Counter(feature for choice in choices for pair in choice.features for feature in pair)
    features = sorted(feature for feature, count in counts.items() if count >= 5)
    rows = {feature: row for row, feature in enumerate(features, 1)}
    probe = _gender_probe(choices)
    data = [(_tensors(choice, rows, probe), choice) for choice in choices]
    torch.manual_seed(0)
    network = _Network(choices[0].vectors.shape[1], len(features))
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY, fused=True)
    starts = range(0, len(data), BATCH)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, EPOCHS * len(starts))
    for epoch in range(EPOCHS):
        random.Random(epoch).shuffle(data)
        for batch in (data[start : start + BATCH] for start in starts):
            *inputs, answers = (
                pad_sequence([t[at] for t, _ in batch], batch_first=True) for at in range(4)
            )
            answers = torch.cat([answers, torch.tensor([[1 + c.right[-1]] for _, c in batch])], 1)
            chances = network(*inputs).masked_fill(answers == 0, -1e4).log_softmax(1)
            losses = -chances.masked_fill(answers < 2, -1e4).logsumexp(1)
            optimiser.zero_grad()
            torch.autograd.backward(
                (losses * torch.tensor([CORPUS_WEIGHTS[c.corpus] for _, c in batch])).mean()
            )
            optimiser.step()
            schedule.step()
    return features, _arrays(network, probe)


def _arrays(network: _Network, probe: tuple[Floats, Floats]) -> Arrays:
    state = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
    parts = ("antecedent", "anaphor")
    return {
        "projection": np.hstack(
            [*(state[f"{p}.weight"].T * VECTOR_SCALE for p in parts), probe[0]]
        ),
        "bias": np.hstack([*(state[f"{p}.bias"] for p in parts), probe[1]]),
        "features": state["features.weight"],
        "output": state["output.weight"][0],
        "agreement": state["agreement"],
    }
