"""The training loop, which saves a checkpoint after each epoch and resumes from it."""

import logging
import random
import time
from collections.abc import Sequence
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from kgbuild.parse.encoding import MASK, Encoder, arrays, batches, pad
from training.parser import corpora
from training.parser.examples import IGNORED, Example, classes_of, epoch
from training.parser.network import ENCODER, Network
from training.parser.titles import Titles

BATCH_PIECES, WARM_UP_STEPS = 800, 200
ENCODER_RATE, HEAD_RATE = 3e-4, 1.5e-3
NAME_SHARE = 0.15  # of the name corpora, drawn anew for each epoch
MASKED_SHARE = 0.06
LOSS_WEIGHTS = {"head": 1, "deprel": 1, "tag": 0.7, "edit": 0.4, "name": 0.6, "kind": 1, "start": 2}

log = logging.getLogger(__name__)


def load_encoder() -> Encoder:
    return Encoder(Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json")))


def _scores(
    network: Network, batch: Sequence[Example]
) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    inputs = {k: torch.from_numpy(v) for k, v in arrays([e.encoded for e in batch]).items()}
    targets = {
        field: torch.from_numpy(pad([example.targets[field] for example in batch], IGNORED))
        for field in LOSS_WEIGHTS
    }
    if network.training:
        masked = (torch.rand(inputs["pieces"].shape) < MASKED_SHARE) & (inputs["shapes"] > 0)
        inputs["pieces"] = inputs["pieces"].masked_fill(masked, MASK)
    with torch.autocast("cpu", torch.bfloat16):
        outputs = network(**inputs)
        rows = torch.arange(len(batch))[:, None]
        heads = outputs["as_head"][rows, targets["head"].clamp(min=0)]
        deprels = network.labeller(outputs["as_dependent"][:, 1:], heads)
    padding = inputs["firsts"] == 0
    padding[:, 0] = False
    outputs["head"] = outputs["arcs"].masked_fill(padding[:, None], -1e4)
    scores = {field: outputs[field][:, 1:] for field in LOSS_WEIGHTS if field != "deprel"}
    return scores | {"deprel": deprels}, targets


def _loss(network: Network, batch: Sequence[Example]) -> Tensor:
    scores, targets = _scores(network, batch)
    losses = [
        weight
        * functional.cross_entropy(
            scores[field].flatten(0, 1).float(), targets[field].flatten(), reduction="sum"
        )
        for field, weight in LOSS_WEIGHTS.items()
    ]
    return torch.stack(losses).sum() / BATCH_PIECES


def _batched(examples: Sequence[Example]) -> list[list[Example]]:
    groups = batches([example.encoded for example in examples], BATCH_PIECES)
    return [[examples[index] for index in group] for group in groups]


@torch.no_grad()
def greedy_las(network: Network, examples: Sequence[Example]) -> float:
    network.eval()
    right = total = 0
    for batch in _batched(examples):
        scores, targets = _scores(network, batch)
        head, deprel = (scores[field].argmax(-1) == targets[field] for field in ("head", "deprel"))
        right += int((head & deprel).sum())
        total += int((targets["head"] != IGNORED).sum())
    return 100 * right / total


def _optimiser(network: Network) -> torch.optim.Optimizer:
    groups: dict[float, list[Tensor]] = {ENCODER_RATE: [], HEAD_RATE: []}
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            pretrained = name.startswith(("layers", "positions", "norm"))
            groups[ENCODER_RATE if pretrained else HEAD_RATE].append(parameter)
    return torch.optim.AdamW(
        [{"params": params, "peak": rate} for rate, params in groups.items()],
        betas=(0.9, 0.98),
        weight_decay=0.02,
        fused=True,
    )


def fit(data: Path, checkpoint: Path, epochs: int) -> None:
    trees = [p for name in ("ewt", "gum") for p in corpora.treebank(data / name / "train.conllu")]
    names = corpora.name_corpora(data)
    classes = classes_of([*(sentence for paragraph in trees for sentence in paragraph), *names])
    encoder, titles = load_encoder(), Titles(names)
    dev = {
        name: epoch(corpora.treebank(data / name / "dev.conllu"), encoder, classes, None)
        for name in ("ewt", "gum")
    }
    torch.manual_seed(0)
    network = Network(classes)
    network.load_pretrained()
    optimiser = _optimiser(network)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["epochs"]
    for number in range(done, epochs):
        started, rng = time.monotonic(), random.Random(number)
        torch.manual_seed(number)
        drawn = [[sentence] for sentence in rng.sample(names, int(NAME_SHARE * len(names)))]
        varied = [[titles.vary(sentence, rng) for sentence in paragraph] for paragraph in trees]
        examples = epoch([*varied, *drawn], encoder, classes, rng)
        rng.shuffle(examples)
        steps = _batched(examples)
        rng.shuffle(steps)
        _train_epoch(network, optimiser, steps, number, epochs)
        state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
        torch.save(state | {"epochs": number + 1, "classes": classes}, f"{checkpoint}.part")
        Path(f"{checkpoint}.part").replace(checkpoint)
        scores = {name: round(greedy_las(network, examples), 2) for name, examples in dev.items()}
        log.info("epoch %d, %.0f s, greedy LAS %s", number + 1, time.monotonic() - started, scores)


def _train_epoch(
    network: Network,
    optimiser: torch.optim.Optimizer,
    steps: list[list[Example]],
    number: int,
    epochs: int,
) -> None:
    network.train()
    for index, batch in enumerate(steps, 1):
        step = number * len(steps) + index
        factor = min(step / WARM_UP_STEPS, 1 - (step - 1) / (epochs * len(steps)))
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * factor
        loss = _loss(network, batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        if index % 50 == 0:
            log.debug("step %d of %d, loss %.3f", index, len(steps), loss.item())
