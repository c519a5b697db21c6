"""A large, slow labeller of facets: RoBERTa, fine-tuned on the labelled ones."""

import logging
import random
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.label.features import Site, Vectors, places
from kgbuild.parse.encoding import Encoded, arrays, batches
from training.parser import pretrained

EPOCHS, BATCH_PIECES, ENCODER_RATE, HEAD_RATE = 4, 600, 5e-5, 1e-3
CONTEXT_WORDS = 12  # on each side of the facets of a sentence

log = logging.getLogger(__name__)


class _Batch(NamedTuple):
    inputs: dict[str, Tensor]
    numbers: list[int]  # of its sites
    words: Tensor  # for each site, its places among all the batch's words


class Teacher(nn.Module):
    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.labels = list(labels)
        self._encoder = pretrained.encoder(pretrained.LARGE)
        unused = {field: ["_"] for field in ("tag", "edit", "name", "kind", "deprel")}
        self.network = pretrained.network(pretrained.LARGE, unused)
        size = self.network.size = self.network.size._replace(vector_layer=self.network.size.layers)
        self.head = nn.Linear(3 * size.width, len(labels))

    def _batches(self, sites: Sequence[Site], pieces: int) -> list[_Batch]:
        by_sentence = defaultdict(list)
        for number, site in enumerate(sites):
            by_sentence[site.detail.sentence[0]].append(number)
        runs: list[tuple[Encoded, list[int], Tensor]] = []
        for first, numbers in by_sentence.items():
            used = torch.tensor([places(sites[number]) for number in numbers])
            start = max(int(used.min()) - CONTEXT_WORDS, 0)
            forms = [w.form for w in first.sentence[start : int(used.max()) + CONTEXT_WORDS + 1]]
            if len((encoded := self._encoder.encode(forms)).pieces) <= 512:
                runs.append((encoded, numbers, used - start + 1))
        found = []
        for group in batches([run[0] for run in runs], pieces):
            inputs = {
                k: torch.from_numpy(v) for k, v in arrays([runs[i][0] for i in group]).items()
            }
            width = inputs["firsts"].shape[1]
            words = torch.cat([runs[i][2] + row * width for row, i in enumerate(group)])
            found.append(_Batch(inputs, [number for i in group for number in runs[i][1]], words))
        return found

    def forward(self, batch: _Batch) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            vectors = self.network(**batch.inputs)["vectors"].flatten(0, 1)[batch.words].flatten(1)
            scores: Tensor = self.head(functional.dropout(vectors, 0.2, self.training))
        return scores.float()

    def learn(self, sites: Sequence[Site], labels: Sequence[str], weights: Sequence[float]) -> None:
        answers = torch.tensor([self.labels.index(label) for label in labels])
        worth, steps = torch.tensor(weights), self._batches(sites, BATCH_PIECES)
        groups: list[dict[str, Any]] = [
            {"params": [p for p in self.network.layers.parameters() if p.requires_grad]},
            {"params": self.head.parameters(), "lr": HEAD_RATE},
        ]
        optimiser = torch.optim.AdamW(groups, ENCODER_RATE, fused=True)
        total = EPOCHS * len(steps)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / (0.06 * total), 1 - step / total)
        )
        for epoch in range(EPOCHS):
            self.train()
            random.Random(epoch).shuffle(steps)
            for batch in steps:
                losses = functional.cross_entropy(
                    self(batch), answers[batch.numbers], reduction="none", label_smoothing=0.03
                )
                self.zero_grad()
                torch.autograd.backward((losses * worth[batch.numbers]).sum() / 32)
                nn.utils.clip_grad_norm_(self.parameters(), 5.0, foreach=True)
                optimiser.step()
                schedule.step()
            log.info("facet teacher, epoch %d of %d", epoch + 1, EPOCHS)

    @torch.no_grad()
    def chances(self, sites: Sequence[Site]) -> Vectors:
        """Give a row for each site; all zeros, if its sentence is too long to read."""
        self.eval()
        found = np.zeros((len(sites), len(self.labels)), np.float32)
        for batch in self._batches(sites, 3 * BATCH_PIECES):
            found[batch.numbers] = self(batch).softmax(1).numpy()
        return found
