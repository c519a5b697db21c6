"""The two pretrained encoders that training starts from."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer

from kgbuild.parse.encoding import MASK, MAX_WORD_PIECES, Encoder, plain, shape
from training.parser.examples import Classes
from training.parser.network import Network, Size

SMALL, LARGE = "sentence-transformers/all-MiniLM-L6-v2", "FacebookAI/roberta-base"
SMALL_SIZE = Size(
    vocabulary=30522, width=384, layers=6, heads=12, head_width=32, neurons=1536, vector_layer=3
)
# RoBERTa's ids are moved up, so that the markers can have the same ids as in BERT.
_SHIFT = MASK + 1
_LARGE_SIZE = Size(
    50265 + _SHIFT, width=768, layers=10, heads=12, head_width=64, neurons=3072, vector_layer=7
)
_FROZEN_LAYERS = 3  # of the teacher, which then trains a quarter faster
_PARTS = {
    "qkv": [f"attention.self.{part}" for part in ("query", "key", "value")],
    "mix": ["attention.output.dense"],
    "mix_norm": ["attention.output.LayerNorm"],
    "up": ["intermediate.dense"],
    "down": ["output.dense"],
    "down_norm": ["output.LayerNorm"],
}


class _LargeEncoder(Encoder):
    def _word(self, form: str) -> tuple[list[int], list[int]]:
        ids = self._compiled.encode(" " + plain(form)[:100], add_special_tokens=False).ids
        pieces = [piece + _SHIFT for piece in ids[:MAX_WORD_PIECES]]
        return pieces, [shape(form)] * len(pieces)


def encoder(name: str) -> Encoder:
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
    return _LargeEncoder(tokenizer) if name == LARGE else Encoder(tokenizer)


def network(name: str, classes: Classes) -> Network:
    weights = load_file(hf_hub_download(name, "model.safetensors"))
    source = {key.removeprefix("roberta."): value for key, value in weights.items()}
    pieces, positions, kinds = (
        source[f"embeddings.{part}_embeddings.weight"]
        for part in ("word", "position", "token_type")
    )
    built = Network(classes, _LARGE_SIZE if name == LARGE else SMALL_SIZE)
    if name == LARGE:
        markers = [1] * (_SHIFT - 4) + [3, 0, 2, 50264]  # padding; unknown, start, end and mask
        pieces, positions = torch.cat([pieces[markers], pieces]), positions[2:]
        for module in (built.positions, built.shapes, built.norm, built.layers[:_FROZEN_LAYERS]):
            module.requires_grad_(False)
    state = {"pieces.weight": pieces, "positions.weight": positions + kinds[0]}
    for part in ("weight", "bias"):
        state[f"norm.{part}"] = source[f"embeddings.LayerNorm.{part}"]
        for layer in range(built.size.layers):
            for ours, theirs in _PARTS.items():
                found = [source[f"encoder.layer.{layer}.{key}.{part}"] for key in theirs]
                state[f"layers.{layer}.{ours}.{part}"] = torch.cat(found)
    built.load_state_dict(state, strict=False)
    return built
