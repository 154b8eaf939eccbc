"""Compare each target's contextual vector with what is known of its candidates."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wsd.core.arrays import Bools, Floats, Ints, ranges
from wsd.methods.batch import Batch
from wsd.methods.fusion import evidence as fusion
from wsd.methods.fusion.lessons import Lessons, near_use
from wsd.methods.neural.features import COSINES, OWN_FEATURES
from wsd.methods.neural.projection import unit
from wsd.methods.neural.senses import Encodes, SenseVectors
from wsd.methods.neural.texts import Marked, marked_sentence, marked_stretches
from wsd.methods.passages import TOPIC
from wsd.snapshot.lexicon import Lexicon

_SLOTS_AT_ONCE = 4096


class Likeness(NamedTuple):
    """A column for each slot. Those of targets that were not read are zero."""

    values: Floats
    """A row for each of `COSINES`, and then two on the number of uses."""
    nearest_uses: Ints
    """Which of the synset's uses is nearest, or -1."""
    nearness: Floats
    """Of a synset that is not the user's: the cosine with the nearest use that was taught."""


class EncoderEvidence:
    def __init__(self, lexicon: Lexicon, senses: SenseVectors, encoder: Encodes) -> None:
        self.senses, self._encoder, self._first_own = senses, encoder, lexicon.first_own_synset
        self._lessons = Lessons(lexicon) if lexicon.lessons else None

    def added_to(self, features: fusion.Features, batch: Batch) -> fusion.Features:
        is_read = batch.worth_reading()
        values, _, nearness = self.measure(batch, is_read)
        taught = features.taught | near_use(nearness) if self._lessons else {}
        # To the encoder, function words are context too.
        has_context = features.has_context | is_read[batch.slot_targets]
        values = np.vstack([features.values, values])
        return features._replace(values=values, has_context=has_context, taught=taught)

    def measure(self, batch: Batch, is_read: Bools) -> Likeness:
        """`is_read` says which targets are to be encoded."""
        targets = np.flatnonzero(is_read)
        stretches = marked_stretches(_sentences(batch, batch.targets[targets]))
        contexts = self.senses.projection.of_word.project(self._encoder.encode(list(stretches)))
        sizes = np.diff(batch.slot_offsets)[targets]
        slots = ranges(batch.slot_offsets[targets], sizes)
        rows = np.repeat(np.arange(len(targets)), sizes)
        values = np.zeros((len(OWN_FEATURES), len(batch.slot_targets)), np.float32)
        nearest, nearness = np.full(values.shape[1], -1), np.zeros(values.shape[1], np.float32)
        # By synset, so that each is looked up about once.
        order = np.argsort(batch.slot_synsets[slots], kind="stable")
        for first in range(0, len(order), _SLOTS_AT_ONCE):
            chosen = order[first : first + _SLOTS_AT_ONCE]
            own = slots[chosen]
            compared = self._compare(contexts[rows[chosen]], batch.slot_synsets[own])
            values[:, own], nearest[own], nearness[own] = compared
        return Likeness(values, nearest, nearness)

    def described(self, batch: Batch, target: int) -> list[tuple[dict[str, float], str | None]]:
        """For each candidate of one target: its cosines, and the text of its nearest use."""
        values, nearest, _ = self.measure(batch, np.arange(len(batch.targets)) == target)
        return [
            (
                dict(zip(COSINES, values[:, slot].tolist(), strict=False)),
                self.senses.use_text(batch.slot_synsets[slot], nearest[slot])
                if nearest[slot] >= 0
                else None,
            )
            for slot in range(*batch.slot_offsets[target : target + 2])
        ]

    def _compare(self, contexts: Floats, synsets: Ints) -> Likeness:
        senses = self.senses
        distinct, firsts, rows = np.unique(synsets, return_index=True, return_inverse=True)
        kinds = {
            "definition": senses.definitions(distinct),
            "uses": senses.centroids(distinct),
            "neighbours": senses.of_neighbours(distinct),
        }
        kinds["blend"] = unit(unit(kinds["definition"] + kinds["uses"]) + kinds["neighbours"])
        cosines = {name: np.einsum("ij,ij->i", contexts, x[rows]) for name, x in kinds.items()}
        cosines["nearest use"], nearness = np.zeros((2, len(rows)), np.float32)
        nearest, counts = np.full(len(rows), -1), senses.use_counts(distinct)[rows]
        for synset, first, end in zip(
            distinct.tolist(), firsts, [*firsts[1:], len(rows)], strict=True
        ):
            own = slice(first, end)
            if counts[first]:
                each = _cosines(contexts[own], senses.uses(synset))
                cosines["nearest use"][own], nearest[own] = each.max(axis=1), each.argmax(axis=1)
            if self._lessons and synset < self._first_own and self._lessons.has_uses(synset):
                nearness[own] = _cosines(contexts[own], senses.taught(synset).vectors).max(axis=1)
        values = [*(cosines[name] for name in COSINES), counts > 0, np.log1p(counts)]
        return Likeness(np.array(values, np.float32), nearest, nearness)


def _cosines(contexts: Floats, uses: Floats) -> Floats:
    """Not BLAS, whose rounding would depend on the size of the batch."""
    return np.asarray(np.einsum("ij,kj->ik", contexts, uses))


def _sentences(batch: Batch, tokens: Ints) -> Iterator[tuple[bool, Marked]]:
    """With those tokens marked, and whether each starts a document or a passage."""
    offsets, firsts = batch.sentence_offsets, set(batch.passage_offsets.tolist())
    marked = np.split(tokens, np.searchsorted(tokens, offsets[1:-1]))
    follows_topic = False
    for number, (sentence, own) in enumerate(zip(batch.sentences, marked, strict=False)):
        if sentence.number != TOPIC:
            words = [x.text if x.text.strip(" _") else x.lemma or "" for x in sentence.tokens]
            is_first = follows_topic or number in firsts or sentence.number == 0
            yield is_first, marked_sentence(words, (own - offsets[number]).tolist())
        follows_topic = sentence.number == TOPIC
