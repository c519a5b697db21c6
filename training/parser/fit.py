"""The training loop, which saves a checkpoint after each epoch and resumes from it."""

import logging
import random
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from kgbuild.parse.encoding import MASK, arrays, batches, pad
from training.parser.examples import IGNORED, Example
from training.parser.network import Network, Size

WARM_UP_STEPS = 200
LOSS_WEIGHTS = {"head": 1, "deprel": 1, "tag": 0.7, "edit": 0.4, "name": 0.6, "kind": 1, "start": 2}
LESSON_WEIGHT = 1.0

log = logging.getLogger(__name__)


class Schedule(NamedTuple):
    epochs: int
    batch_pieces: int
    encoder_rate: float
    head_rate: float
    masked_share: float


def scores_of(
    network: Network, batch: Sequence[Example], masked_share: float = 0, heads: Tensor | None = None
) -> dict[str, Tensor]:
    """Relations are scored for the given heads, or else for the likeliest."""
    inputs = {k: torch.from_numpy(v) for k, v in arrays([e.encoded for e in batch]).items()}
    masked = (torch.rand(inputs["pieces"].shape) < masked_share) & (inputs["shapes"] > 0)
    inputs["pieces"] = inputs["pieces"].masked_fill(masked, MASK)
    padding = inputs["firsts"] == 0
    padding[:, 0] = False
    with torch.autocast("cpu", torch.bfloat16):
        outputs = network(**inputs)
        outputs["head"] = outputs["arcs"].masked_fill(padding[:, None], -1e4)
        scores = {field: values[:, 1:] for field, values in outputs.items()}
        heads = scores["head"].argmax(2) if heads is None else heads.clamp(min=0)
        chosen = outputs["as_head"][torch.arange(len(batch))[:, None], heads]
        return scores | {"deprel": network.labeller(scores["as_dependent"], chosen)}


def _targets(batch: Sequence[Example]) -> dict[str, Tensor]:
    return {
        field: torch.from_numpy(pad([example.targets[field] for example in batch], IGNORED))
        for field in LOSS_WEIGHTS
    }


def loss_of(network: Network, batch: Sequence[Example], masked_share: float) -> Tensor:
    targets = _targets(batch)
    scores = scores_of(network, batch, masked_share, targets["head"])
    losses = [
        weight
        * functional.cross_entropy(
            scores[field].flatten(0, 1).float(), targets[field].flatten(), reduction="sum"
        )
        for field, weight in LOSS_WEIGHTS.items()
    ]
    if lessons := [torch.from_numpy(e.vectors) for e in batch if e.vectors is not None]:
        taught = torch.tensor([0 if e.vectors is None else len(e.vectors) for e in batch])
        words = torch.arange(targets["head"].shape[1]) < taught[:, None]
        with torch.autocast("cpu", torch.bfloat16):
            guesses = network.lesson(scores["vectors"][words])
        losses.append(LESSON_WEIGHT * (guesses.float() - torch.cat(lessons)).square().mean(1).sum())
    return torch.stack(losses).sum()


def batched(examples: Sequence[Example], pieces: int) -> list[list[Example]]:
    groups = batches([example.encoded for example in examples], pieces)
    return [[examples[index] for index in group] for group in groups]


@torch.no_grad()
def greedy_las(network: Network, examples: Sequence[Example]) -> float:
    network.eval()
    right = total = 0
    for batch in batched(examples, 1000):
        scores, targets = scores_of(network, batch), _targets(batch)
        head, deprel = (scores[field].argmax(-1) == targets[field] for field in ("head", "deprel"))
        right += int((head & deprel).sum())
        total += int((targets["head"] != IGNORED).sum())
    return 100 * right / total


def _optimiser(network: Network, schedule: Schedule) -> torch.optim.Optimizer:
    encoder: list[Tensor] = []
    heads: list[Tensor] = []
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            pretrained = name.startswith(("layers", "pieces", "positions", "norm"))
            (encoder if pretrained else heads).append(parameter)
    groups = [
        {"params": encoder, "peak": schedule.encoder_rate},
        {"params": heads, "peak": schedule.head_rate},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)


def load(checkpoint: Path) -> Network:
    saved = torch.load(checkpoint)
    network = Network(saved["classes"], Size(*saved["size"]))
    network.load_state_dict(saved["network"])
    return network


def fit(
    network: Network,
    schedule: Schedule,
    draw: Callable[[random.Random], list[Example]],
    dev: Mapping[str, Sequence[Example]],
    checkpoint: Path,
) -> None:
    """`draw` gives an epoch's examples."""
    optimiser = _optimiser(network, schedule)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["epochs"]
    for number in range(done, schedule.epochs):
        started, rng = time.monotonic(), random.Random(f"{checkpoint.stem} {number}")
        torch.manual_seed(number)
        examples = draw(rng)
        rng.shuffle(examples)
        steps = batched(examples, schedule.batch_pieces)
        rng.shuffle(steps)
        _train_epoch(network, optimiser, steps, number, schedule)
        state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
        about = {"epochs": number + 1, "classes": network.classes, "size": tuple(network.size)}
        torch.save(state | about, f"{checkpoint}.part")
        Path(f"{checkpoint}.part").replace(checkpoint)
        scores = {name: round(greedy_las(network, examples), 2) for name, examples in dev.items()}
        log.info(
            "%s, epoch %d, %.0f s, greedy LAS %s",
            checkpoint.stem,
            number + 1,
            time.monotonic() - started,
            scores,
        )


def _train_epoch(
    network: Network,
    optimiser: torch.optim.Optimizer,
    steps: list[list[Example]],
    number: int,
    schedule: Schedule,
) -> None:
    network.train()
    for index, batch in enumerate(steps, 1):
        step = number * len(steps) + index
        factor = min(step / WARM_UP_STEPS, 1 - (step - 1) / (schedule.epochs * len(steps)))
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * factor
        torch.autograd.backward(
            loss_of(network, batch, schedule.masked_share) / schedule.batch_pieces
        )
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
