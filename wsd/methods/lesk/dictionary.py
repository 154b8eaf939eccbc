"""The stems of each synset, for a chosen length of expansion."""

import numpy as np

from wsd.core.arrays import Ints, offsets_of, owners_of, ranges
from wsd.snapshot.parts import Parts
from wsd.snapshot.schema import LeskParts


class Dictionary:
    def __init__(self, parts: Parts, expansion: int) -> None:
        self._stored = LeskParts.of(parts)
        self._expansion = expansion

    def stems(self, synsets: Ints, senses: Ints | None = None) -> tuple[Ints, Ints]:
        """Offsets, and the distinct stems of each synset, as far as its sense may use them."""
        lengths = self._lengths(synsets, senses)
        offsets = self._stored.offsets
        sizes = offsets[synsets + 1] - offsets[synsets]
        entries = ranges(offsets[synsets], sizes)
        kept = self._stored.ranks[entries] <= np.repeat(lengths, sizes)
        kept_sizes = np.bincount(owners_of(offsets_of(sizes))[kept], minlength=len(synsets))
        return offsets_of(kept_sizes), self._stored.stems[entries[kept]]

    def entry(self, synset: int) -> list[str]:
        stems = self.stems(np.array([synset]))[1]
        return list(self._stored.vocabulary["stem"].take(stems).to_pylist())

    def _lengths(self, synsets: Ints, senses: Ints | None) -> Ints:
        lengths = np.full(len(synsets), self._expansion)
        if senses is None:
            return lengths
        limits = self._stored.expansion_lengths[senses]
        return np.where(senses >= 0, lengths.clip(max=limits), lengths)
