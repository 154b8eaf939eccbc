"""Tagged instances with their evidence, laid out for fitting a ranker."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wsd.core.arrays import Bools, Floats, Ints, offsets_of, owners_of
from wsd.core.tokens import Sentence
from wsd.formats.keys import Keys
from wsd.methods.batch import Batch
from wsd.methods.fusion.evidence import Features
from wsd.methods.fusion.ranker import discourse_groups
from wsd.methods.passages import passages
from wsd.snapshot.lexicon import Lexicon
from wsd.text.inventory import Inventory


class Examples(NamedTuple):
    """The slots of ambiguous instances whose gold sense is a candidate."""

    values: Floats
    conditions: Floats
    is_gold: Bools
    groups: Ints
    sizes: Ints
    gold_counts: Floats
    """For each instance, how often the graph has seen its gold sense."""
    other_instances: Bools
    """For each of the rest, whether it is right anyway."""

    @property
    def offsets(self) -> Ints:
        return offsets_of(self.sizes)


def batch_of(lexicon: Lexicon, sentences: Sequence[Sentence]) -> Batch:
    return Batch(list(passages(sentences)), Inventory(lexicon))


def with_lone_sentences(sentences: Sequence[Sentence]) -> list[Sequence[Sentence]]:
    """Users often give one sentence, so some are also learnt without their document."""
    return [sentences, [replace(sentence, number=0) for sentence in sentences[::3]]]


def gold_slots(lexicon: Lexicon, batch: Batch, gold: Keys) -> tuple[Bools, Bools]:
    """Which slots are right, and which targets have both a right slot and a choice."""
    names = (batch.tokens[target].id or "" for target in batch.targets)
    right = [set(map(lexicon.find_synset, gold.get(name, ()))) for name in names]
    is_gold = np.array(
        [s in right[t] for s, t in zip(batch.slot_synsets, batch.slot_targets, strict=True)], bool
    )
    is_possible = np.bincount(batch.slot_targets, is_gold) > 0
    return is_gold, is_possible & (np.diff(batch.slot_offsets) > 1)


def examples_of(lexicon: Lexicon, batch: Batch, features: Features, gold: Keys) -> Examples:
    is_gold, is_used = gold_slots(lexicon, batch, gold)
    slots = is_used[batch.slot_targets]
    others = sum(token.target for token in batch.tokens) - is_used.sum()
    return Examples(
        features.values.T[slots],
        features.conditions.T[slots],
        is_gold[slots],
        discourse_groups(batch)[slots],
        np.diff(batch.slot_offsets)[is_used],
        np.bincount(batch.slot_targets, is_gold * features.counts)[is_used].astype(float),
        np.arange(others) < is_gold[~slots].sum(),
    )


def joined(sets: Sequence[Examples]) -> Examples:
    firsts = offsets_of([examples.groups.max(initial=-1) + 1 for examples in sets])
    apart = [x._replace(groups=x.groups + first) for x, first in zip(sets, firsts, strict=False)]
    return Examples._make(np.concatenate(columns) for columns in zip(*apart, strict=True))


def outcomes(scores: Floats, examples: Examples) -> Bools:
    """For every instance, whether its best sense is right."""
    best = np.lexsort((-scores, owners_of(examples.offsets)))[examples.offsets[:-1]]
    return np.concatenate([examples.is_gold[best], examples.other_instances])
