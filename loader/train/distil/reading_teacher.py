"""The teacher of tags, classes and phrases: a small head on `neural`'s frozen encoder."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from wsd.core.arrays import Floats, Ints
from wsd.methods.distilled.outputs import CLASS_SCORES, TAG_SCORES, VECTOR
from wsd.text.labels import CLASSES, TAGS
from wsd_loader.train.distil.lessons import Lessons
from wsd_loader.train.distil.network import Joining
from wsd_loader.train.distil.optimising import minimise, mixed_precision

_HIDDEN, _DROPOUT, _RATE = 512, 0.15, 1.5e-3
_EPOCHS, _BATCH = 4, {"tags": 256, "classes": 1024, "joins": 64}
_AT_ONCE = 8192
_FORBIDDEN = -1e4


class ReadingLabels(NamedTuple):
    """Chances, as in a `Judgement`, for all words and phrases. Gold labels overrule the head."""

    tags: Floats
    classes: Floats
    joins: Floats


class _Head(nn.Module):
    def __init__(self, states: Floats) -> None:
        super().__init__()
        self._states = states
        sample = torch.tensor(states[:: len(states) // 20_000 + 1]).float()
        self._mean, self._scale = sample.mean(0), 1 / sample.std(0).clamp(1e-3)
        self.layers = nn.Sequential(
            nn.Linear(len(self._mean), _HIDDEN),
            nn.GELU(),
            nn.Dropout(_DROPOUT),
            nn.Linear(_HIDDEN, VECTOR.start),
        )
        self.joining = Joining()

    def forward(self, words: Ints) -> torch.Tensor:
        states = torch.from_numpy(np.asarray(self._states[words]))
        with mixed_precision(states.device):
            outputs: torch.Tensor = self.layers((states - self._mean) * self._scale)
        return outputs.float()

    def join_scores(self, phrases: Ints) -> torch.Tensor:
        first, last = self(phrases[:, :2].T.ravel()).tensor_split(2)
        return self.joining.forward(first, last, torch.tensor(phrases[:, 2]).long())


def reading_labels(lessons: Lessons, states: Floats, work: Path) -> ReadingLabels:
    torch.manual_seed(0)
    head, phrases = _Head(states), lessons.phrases
    allowed_tags = (lessons.gold_tags[:, None] == np.arange(len(TAGS))) | (
        lessons.gold_tags[:, None] < 0
    )
    bits = lessons.gold_classes[:, None] >> np.arange(len(CLASSES), dtype=np.uint8) & 1
    allowed_classes = (bits > 0) | (lessons.gold_classes[:, None] == 0)
    repeats = np.repeat(lessons.repeats * ~lessons.is_held_out, np.diff(lessons.offsets))
    pools = {
        name: np.repeat(np.arange(len(counts)), counts)
        for name, counts in (
            ("tags", repeats * (lessons.gold_tags >= 0)),
            ("classes", repeats * (lessons.gold_classes > 0)),
            ("joins", repeats[phrases[:, 0]] * (phrases[:, 4] >= 0)),
        )
    }

    def within(scores: torch.Tensor, allowed: np.ndarray) -> torch.Tensor:
        return scores + _FORBIDDEN * torch.from_numpy(~allowed)

    def loss(number: int) -> torch.Tensor:
        random = np.random.default_rng(number)
        drawn = {name: random.choice(pool, _BATCH[name]) for name, pool in pools.items()}
        words = np.r_[drawn["tags"], drawn["classes"]]
        outputs, chosen = head(words), phrases[drawn["joins"]]
        # What the labels leave open costs nothing, so a word with no tag teaches its class alone.
        labels = sum(
            -within(outputs[:, columns].log_softmax(1), allowed[words]).logsumexp(1).mean()
            for columns, allowed in ((TAG_SCORES, allowed_tags), (CLASS_SCORES, allowed_classes))
        )
        joins = nn.functional.binary_cross_entropy_with_logits(
            head.join_scores(chosen), torch.tensor(chosen[:, 4]).float()
        )
        return labels + joins / 5

    steps = _EPOCHS * len(pools["classes"]) // (_BATCH["classes"] + _BATCH["tags"]) + 1
    minimise("Learning to read from the gold labels", head, loss, steps, _RATE, work / "reading.pt")
    labels = ReadingLabels(
        *(np.zeros(x.shape, np.float16) for x in (allowed_tags, allowed_classes, phrases[:, 0]))
    )
    with torch.no_grad():
        for words in _parts(len(states)):
            outputs = head(words)
            labels.tags[words] = within(outputs[:, TAG_SCORES], allowed_tags[words]).softmax(1)
            scores = within(outputs[:, CLASS_SCORES], allowed_classes[words])
            labels.classes[words] = scores.softmax(1)
        for numbers in _parts(len(phrases)):
            gold, guessed = phrases[numbers, 4], head.join_scores(phrases[numbers]).sigmoid()
            labels.joins[numbers] = np.where(gold >= 0, gold, guessed)
    return labels


def _parts(size: int) -> list[Ints]:
    return np.array_split(np.arange(size), size // _AT_ONCE + 1)
