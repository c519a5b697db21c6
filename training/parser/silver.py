"""Let the teacher label raw text for the student."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kgbuild.parse.encoding import Encoder, batches
from kgbuild.parse.runs import raw_runs
from training.parser.examples import Example, recased
from training.parser.fit import LOSS_WEIGHTS, scores_of
from training.parser.network import LESSON_WIDTH, Network
from training.tables import HELD_OUT_NEWS, json_lines

BATCH_PIECES = 1500


class Lesson(NamedTuple):
    forms: list[str]
    targets: NDArray[np.int16]  # a row for each of LOSS_WEIGHTS
    vectors: NDArray[np.float16]


def _texts(data: Path) -> Iterator[str]:
    for name in ("text_wikinews", "text_wikipedia"):
        for number, article in enumerate(json_lines(data / name / "docs.jsonl")):
            if name != "text_wikinews" or number % HELD_OUT_NEWS:
                yield article["text"]
    for path in sorted(data.glob("litbank/*.txt")):
        yield path.read_text(encoding="utf-8").replace("\n", "\n\n")


def _reduction(vectors: Tensor) -> tuple[Tensor, Tensor]:
    """Give the mean and the main components. A few of RoBERTa's dimensions dwarf the others."""
    mean, spread = vectors.mean(0), vectors.std(0)
    variances, basis = torch.linalg.eigh(torch.cov(((vectors - mean) / spread).T))
    return mean, basis[:, -LESSON_WIDTH:] / spread[:, None] / variances[
        -LESSON_WIDTH:
    ].mean().sqrt()


@torch.no_grad()
def lessons(data: Path, teacher: Network, encoder: Encoder) -> Iterator[Lesson]:
    for module in teacher.eval().layers.modules():
        if isinstance(module, torch.nn.Linear):
            module.bfloat16()  # once, and not for every batch
    runs = [
        [token.form for token in run.tokens]
        for text in _texts(data)
        for run in raw_runs(text, encoder)
    ]
    examples = [Example(encoder.encode(forms), {}) for forms in runs]
    sample = random.Random(0).sample(examples, 600)
    mean, basis = _reduction(
        torch.cat([scores_of(teacher, [e])["vectors"][0] for e in sample]).float()
    )
    for group in batches([example.encoded for example in examples], BATCH_PIECES):
        scores = scores_of(teacher, [examples[index] for index in group])
        targets = (
            torch.stack([scores[field].argmax(2) for field in LOSS_WEIGHTS], 1).short().numpy()
        )
        vectors = ((scores["vectors"] - mean) @ basis).half().numpy()
        for row, index in enumerate(group):
            size = len(runs[index])
            yield Lesson(runs[index], targets[row, :, :size], vectors[row, :size])


def drawn(
    taught: Sequence[Lesson], share: float, encoder: Encoder, rng: random.Random
) -> list[Example]:
    return [
        Example(
            encoder.encode(list(map(recased(rng), forms))),
            dict(zip(LOSS_WEIGHTS, targets.tolist(), strict=True)),
            vectors,
        )
        for forms, targets, vectors in rng.sample(taught, int(share * len(taught)))
    ]
