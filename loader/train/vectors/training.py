"""Learn the projection. The encoder stays frozen, so this takes about a minute.

The settings were chosen on held-out SemCor. The maps start as one random rotation, so with few
uses to learn from, they keep the encoder's own cosines.
"""

import math
from collections.abc import Callable, Iterable

import numpy as np
import torch
from torch import nn

from wsd.core.arrays import Floats, Ints
from wsd.core.progress import step
from wsd.methods.neural.projection import Map, Projection
from wsd.methods.neural.torch_network import fastest_type
from wsd_loader.train.vectors.uses import Uses

EPOCHS = 3

_DIMENSIONS = 256
_BATCH, _PADDED_TO = 1024, 256
_LEARNING_RATE, _WEIGHT_DECAY, _DROPOUT = 2e-3, 0.1, 0.25
_SHARPNESS = 8
# How much a use must also tell its synset from all others of the batch, and not only from rivals.
_STRANGERS = 0.1
# A use is drawn less often by its synset's number of uses to this power.
_DAMPING = 1 / 3
_CPU = torch.device("cpu")
_SAMPLE, _SMOOTHING_ROWS = 20_000, 100


class _Learner(nn.Module):
    """A `Map` of standardised vectors."""

    def __init__(self, vectors: Floats, start: torch.Tensor) -> None:
        super().__init__()
        sample = torch.tensor(vectors[:: len(vectors) // _SAMPLE + 1]).float()
        # Few rows say little of each dimension's own spread.
        variances = sample.var(0, correction=0)
        variances += variances.mean() * _SMOOTHING_ROWS / len(sample)
        self._mean, self._scale = sample.mean(0), variances.clamp(1e-6).rsqrt()
        is_kept = torch.rand(4 * _BATCH, len(start)) >= _DROPOUT
        self._masks = (is_kept * self._scale / (1 - _DROPOUT)).to(fastest_type(_CPU))
        self.matrix = nn.Parameter(start.clone())

    def forward(self, vectors: Floats) -> torch.Tensor:
        kept = self._masks[torch.randint(len(self._masks), (len(vectors),))]
        centred = torch.from_numpy(vectors).to(kept.dtype).sub_(self._mean.to(kept.dtype))
        mapped = centred.mul_(kept) @ self.matrix
        return nn.functional.normalize(mapped.float(), dim=-1)

    def learnt(self) -> Map:
        return Map(self._mean.numpy(), (self._scale[:, None] * self.matrix.detach()).numpy())


def learn_projection(uses: Uses, of_uses: Floats, entries: Floats, epochs: int) -> Projection:
    """`uses` name their synsets by their rows in `entries`."""
    width = of_uses.shape[1]
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        rotation = torch.linalg.qr(torch.randn(width, min(width, _DIMENSIONS))).Q
        # Entries' lemmas stand in where uses are too few to show what is usual.
        sample = of_uses if len(of_uses) >= _BATCH else np.vstack([of_uses, entries[:, :width]])
        learners = _Learner(sample, rotation), _Learner(entries, rotation.repeat(2, 1) / 2)
        if len(of_uses) >= _BATCH and epochs:
            weights = np.bincount(uses.synsets)[uses.synsets] ** -_DAMPING
            shape = math.ceil(epochs * len(of_uses) / _BATCH), _BATCH
            drawn = np.random.default_rng(0).choice(len(of_uses), shape, p=weights / weights.sum())
            # With frequency given, the vectors need not learn it, and serve unseen senses as well.
            prior = np.log1p(np.bincount(uses.synsets, weights / weights.mean(), len(entries)))
            loss = _loss_of(*learners, uses, of_uses, entries, prior)
            _minimise(loss, [learner.matrix for learner in learners], drawn)
    return Projection(*(learner.learnt() for learner in learners))


def _loss_of(
    of_word: _Learner, of_entry: _Learner, uses: Uses, words: Floats, entries: Floats, prior: Floats
) -> Callable[[Ints], torch.Tensor]:
    def loss(rows: Ints) -> torch.Tensor:
        rivals = [{int(uses.synsets[row]), *uses.rivals[row]} for row in rows]
        owners = torch.tensor(np.repeat(np.arange(len(rows)), list(map(len, rivals))))
        synsets, columns = np.unique([s for each in rivals for s in each], return_inverse=True)
        # PyTorch keeps a kernel for each shape that it meets: gigabytes, if all differ.
        padded = np.resize(synsets, math.ceil(len(synsets) / _PADDED_TO) * _PADDED_TO)
        cosines = of_word.forward(words[rows]) @ of_entry.forward(entries[padded]).T
        scores = (
            _SHARPNESS * cosines[:, : len(synsets)].float() + torch.tensor(prior[synsets]).float()
        )
        right = torch.tensor(np.searchsorted(synsets, uses.synsets[rows]))
        totals = torch.zeros(len(rows)).index_add(0, owners, scores[owners, columns].exp())
        among_rivals = totals.log() - scores[torch.arange(len(rows)), right]
        return among_rivals.mean() + _STRANGERS * nn.functional.cross_entropy(scores, right)

    return loss


def _minimise(
    loss: Callable[[Ints], torch.Tensor], parameters: Iterable[nn.Parameter], drawn: Ints
) -> None:
    optimiser = torch.optim.AdamW(parameters, weight_decay=_WEIGHT_DECAY, fused=True)
    has_bfloat16 = fastest_type(_CPU) == torch.bfloat16
    with step("Learning the projection", len(drawn)) as advance:
        for number, rows in enumerate(drawn):
            # Up for a tenth of the way, then down.
            done = (number + 0.5) / len(drawn)
            optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(done / 0.1, (1 - done) / 0.9)
            optimiser.zero_grad()
            with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16):
                value = loss(rows)
            torch.autograd.backward(value)
            optimiser.step()
            advance(1)
