"""The network: a BERT encoder with a word-shape input, word classifiers and biaffine arcs."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.parse.encoding import SHAPES
from training.parser.examples import Classes

ARC_WIDTH, LABEL_WIDTH, MAX_DISTANCE = 256, 192, 20
LESSON_WIDTH = 192  # of the teacher's word vectors, as the student learns them
WORD_CLASSIFIERS = ("tag", "edit", "name", "kind", "start")


class Size(NamedTuple):
    vocabulary: int
    width: int
    layers: int
    heads: int
    head_width: int
    neurons: int
    vector_layer: int  # later layers specialise in syntax and forget what words mean
    activation: str = "gelu"  # pretrained encoders use this; "relu" costs a quarter as much


def dropout(values: Tensor, rate: float, training: bool) -> Tensor:
    """Share one mask along the sequence: drawing a full mask costs a tenth of a CPU step."""
    if not training:
        return values
    mask = functional.dropout(values.new_ones(values.shape[0], 1, values.shape[2]), rate)
    return values * mask


class Layer(nn.Module):
    def __init__(self, size: Size) -> None:
        super().__init__()
        self.size = size
        self.qkv = nn.Linear(size.width, 3 * size.heads * size.head_width)
        self.mix = nn.Linear(size.heads * size.head_width, size.width)
        self.mix_norm = nn.LayerNorm(size.width, eps=1e-12)
        self.up = nn.Linear(size.width, size.neurons)
        self.down = nn.Linear(size.neurons, size.width)
        self.down_norm = nn.LayerNorm(size.width, eps=1e-12)

    def attend(self, states: Tensor, present: Tensor) -> Tensor:
        heads = self.qkv(states).unflatten(2, (3, self.size.heads, -1))
        query, key, value = heads.permute(2, 0, 3, 1, 4)
        scores = query @ key.transpose(2, 3) * self.size.head_width**-0.5
        weights = scores.masked_fill(~present[:, None, None], -1e4).softmax(-1)
        mixed: Tensor = (weights @ value).transpose(1, 2).flatten(2)
        return mixed

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        mixed = self.mix(self.attend(states, present))
        states = self.mix_norm(states + dropout(mixed, 0.1, self.training))
        fed = self.down(getattr(functional, self.size.activation)(self.up(states)))
        normed: Tensor = self.down_norm(states + dropout(fed, 0.1, self.training))
        return normed


class Labeller(nn.Module):
    """Name the relation of a dependent and its head. It runs once the tree is decoded."""

    def __init__(self, deprels: int) -> None:
        super().__init__()
        self.out = nn.Linear(2 * LABEL_WIDTH, deprels)

    def forward(self, dependents: Tensor, heads: Tensor) -> Tensor:
        pair = torch.cat([functional.relu(dependents + heads), dependents * heads], -1)
        scores: Tensor = self.out(pair)
        return scores


class Network(nn.Module):
    def __init__(self, classes: Classes, size: Size) -> None:
        super().__init__()
        self.classes, self.size = classes, size
        self.pieces = nn.Embedding(size.vocabulary, size.width).requires_grad_(False)
        self.positions = nn.Embedding(512, size.width)
        self.shapes = nn.Embedding(SHAPES, size.width)
        self.norm = nn.LayerNorm(size.width, eps=1e-12)
        self.layers = nn.ModuleList(Layer(size) for _ in range(size.layers))
        sizes = {field: len(labels) for field, labels in classes.items()} | {"start": 2}
        self.sizes = [sizes[field] for field in WORD_CLASSIFIERS]
        self.classify = nn.Linear(size.width, sum(self.sizes))
        self.roles = nn.Linear(size.width, 2 * ARC_WIDTH + 2 * LABEL_WIDTH)
        self.biaffine = nn.Linear(ARC_WIDTH, ARC_WIDTH)
        self.distance = nn.Linear(ARC_WIDTH, 2 * MAX_DISTANCE + 2)
        self.labeller = Labeller(sizes["deprel"])
        self.lesson = nn.Linear(size.width, LESSON_WIDTH)
        for weight in (self.shapes.weight, self.biaffine.weight, self.distance.weight):
            nn.init.zeros_(weight)

    def forward(self, pieces: Tensor, shapes: Tensor, firsts: Tensor) -> dict[str, Tensor]:
        """Score each word. Row 0 of every output is the root."""
        positions = self.positions(torch.arange(pieces.shape[1]))
        states = self.norm(self.pieces(pieces) + self.shapes(shapes) + positions)
        states = dropout(states, 0.1, self.training)
        rows = firsts + torch.arange(pieces.shape[0])[:, None] * pieces.shape[1]
        present = pieces != 0
        outputs = {}
        for depth, layer in enumerate(self.layers, 1):
            states = layer(states, present)
            if depth == self.size.vector_layer:
                outputs["vectors"] = functional.embedding(rows, states.flatten(0, 1))
        words = dropout(functional.embedding(rows, states.flatten(0, 1)), 0.15, self.training)
        outputs.update(
            zip(WORD_CLASSIFIERS, self.classify(words).split(self.sizes, -1), strict=True)
        )
        roles = dropout(functional.leaky_relu(self.roles(words), 0.1), 0.2, self.training)
        dependents, heads, outputs["as_dependent"], outputs["as_head"] = roles.split(
            [ARC_WIDTH, ARC_WIDTH, LABEL_WIDTH, LABEL_WIDTH], -1
        )
        outputs["arcs"] = self._arcs(dependents, heads)
        return outputs

    def _arcs(self, dependents: Tensor, heads: Tensor) -> Tensor:
        order = torch.arange(heads.shape[1])
        gaps = (order[None] - order[:, None]).clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE + 1
        buckets = (gaps * (order[None] > 0)).expand(heads.shape[0], -1, -1)  # the root has its own
        scores: Tensor = self.biaffine(dependents) @ heads.transpose(1, 2) * 0.25
        by_distance: Tensor = self.distance(dependents)
        return scores + by_distance.gather(2, buckets)
