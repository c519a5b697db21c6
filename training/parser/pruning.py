"""Cut a network down to the layers, heads and neurons that its loss depends on most."""

from collections.abc import Sequence
from itertools import combinations

import torch
from torch import Tensor, nn

from training.parser.examples import Example
from training.parser.fit import loss_of
from training.parser.network import Network, Size


def _importance(network: Network, steps: Sequence[list[Example]]) -> dict[str, Tensor]:
    """Estimate, to first order, the change in the loss if each head or neuron gave nothing."""
    network.eval()
    totals: dict[str, Tensor] = {}
    for batch in steps:
        network.zero_grad()
        torch.autograd.backward(loss_of(network, batch, masked_share=0))
        for name, weight in network.named_parameters():
            if name.endswith(("mix.weight", "down.weight")) and weight.grad is not None:
                change = (weight.detach() * weight.grad).sum(0)
                if name.endswith("mix.weight"):
                    change = change.view(network.size.heads, -1).sum(1)
                totals[name] = totals.get(name, 0) + change.abs()
    return totals


@torch.no_grad()
def _drop_layers(network: Network, count: int, steps: Sequence[list[Example]]) -> None:
    def loss_with(layers: Sequence[nn.Module]) -> float:
        network.layers = nn.ModuleList(layers)
        return sum(float(loss_of(network, batch, masked_share=0)) for batch in steps)

    network.eval()
    network.layers = nn.ModuleList(min(combinations(network.layers, count), key=loss_with))


def pruned(network: Network, size: Size, steps: Sequence[list[Example]]) -> Network:
    if size.layers < network.size.layers:
        _drop_layers(network, size.layers, steps)
    importance, state, old = _importance(network, steps), network.state_dict(), network.size
    for layer in (f"layers.{number}" for number in range(size.layers)):
        heads = importance[f"{layer}.mix.weight"].topk(size.heads).indices
        columns = torch.arange(3 * old.heads * old.head_width).view(3, old.heads, -1)[:, heads]
        neurons = importance[f"{layer}.down.weight"].topk(size.neurons).indices
        for part in ("weight", "bias"):
            state[f"{layer}.qkv.{part}"] = state[f"{layer}.qkv.{part}"][columns.flatten()]
            state[f"{layer}.up.{part}"] = state[f"{layer}.up.{part}"][neurons]
        state[f"{layer}.mix.weight"] = state[f"{layer}.mix.weight"][:, columns[0].flatten()]
        state[f"{layer}.down.weight"] = state[f"{layer}.down.weight"][:, neurons]
    smaller = Network(network.classes, size)
    smaller.load_state_dict(state, strict=False)
    return smaller
