"""The network: a BERT encoder with a word-shape input, word classifiers and biaffine arcs."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.parse.encoding import SHAPES
from training.parser.examples import Classes

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH, HEADS, LAYERS, VOCABULARY = 384, 12, 6, 30522
VECTOR_LAYER = 3  # later layers specialise in syntax and forget what words mean
ARC_WIDTH, LABEL_WIDTH, MAX_DISTANCE = 256, 192, 20
WORD_CLASSIFIERS = ("tag", "edit", "name", "kind", "start")


def dropout(values: Tensor, rate: float, training: bool) -> Tensor:
    """Share one mask along the sequence: drawing a full mask costs a tenth of a CPU step."""
    if not training:
        return values
    mask = functional.dropout(values.new_ones(values.shape[0], 1, values.shape[2]), rate)
    return values * mask


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.qkv = nn.Linear(WIDTH, 3 * WIDTH)
        self.mix = nn.Linear(WIDTH, WIDTH)
        self.mix_norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.up = nn.Linear(WIDTH, 4 * WIDTH)
        self.down = nn.Linear(4 * WIDTH, WIDTH)
        self.down_norm = nn.LayerNorm(WIDTH, eps=1e-12)

    def attend(self, states: Tensor, present: Tensor) -> Tensor:
        query, key, value = self.qkv(states).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        scores = query @ key.transpose(2, 3) * (WIDTH // HEADS) ** -0.5
        weights = scores.masked_fill(~present[:, None, None], -1e4).softmax(-1)
        return (weights @ value).transpose(1, 2).flatten(2)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        mixed = self.mix(self.attend(states, present))
        states = self.mix_norm(states + dropout(mixed, 0.1, self.training))
        fed = self.down(functional.gelu(self.up(states)))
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
    def __init__(self, classes: Classes) -> None:
        super().__init__()
        self.pieces = nn.Embedding(VOCABULARY, WIDTH).requires_grad_(False)
        self.positions = nn.Embedding(512, WIDTH)
        self.shapes = nn.Embedding(SHAPES, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        sizes = {field: len(labels) for field, labels in classes.items()} | {"start": 2}
        self.sizes = [sizes[field] for field in WORD_CLASSIFIERS]
        self.classify = nn.Linear(WIDTH, sum(self.sizes))
        self.roles = nn.Linear(WIDTH, 2 * ARC_WIDTH + 2 * LABEL_WIDTH)
        self.biaffine = nn.Linear(ARC_WIDTH, ARC_WIDTH)
        self.distance = nn.Linear(ARC_WIDTH, 2 * MAX_DISTANCE + 2)
        self.labeller = Labeller(sizes["deprel"])
        for weight in (self.shapes.weight, self.biaffine.weight, self.distance.weight):
            nn.init.zeros_(weight)

    def load_pretrained(self) -> None:
        source = load_file(hf_hub_download(ENCODER, "model.safetensors"))
        state = {
            "pieces.weight": source["embeddings.word_embeddings.weight"],
            "positions.weight": source["embeddings.position_embeddings.weight"]
            + source["embeddings.token_type_embeddings.weight"][0],
        }
        names = {
            "qkv": [f"attention.self.{part}" for part in ("query", "key", "value")],
            "mix": ["attention.output.dense"],
            "mix_norm": ["attention.output.LayerNorm"],
            "up": ["intermediate.dense"],
            "down": ["output.dense"],
            "down_norm": ["output.LayerNorm"],
        }
        for part in ("weight", "bias"):
            state[f"norm.{part}"] = source[f"embeddings.LayerNorm.{part}"]
            for layer in range(LAYERS):
                for ours, theirs in names.items():
                    found = [source[f"encoder.layer.{layer}.{name}.{part}"] for name in theirs]
                    state[f"layers.{layer}.{ours}.{part}"] = torch.cat(found)
        self.load_state_dict(state, strict=False)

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
            if depth == VECTOR_LAYER:
                outputs["vectors"] = functional.embedding(rows, states.reshape(-1, WIDTH))
        words = dropout(functional.embedding(rows, states.reshape(-1, WIDTH)), 0.15, self.training)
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
        return scores + self.distance(dependents).gather(2, buckets)
