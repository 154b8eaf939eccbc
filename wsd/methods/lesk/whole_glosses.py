"""The dictionary as Vial et al. built it: glosses with their examples, and words that repeat."""

from collections import Counter
from functools import lru_cache

import numpy as np

from wsd.core.arrays import Ints, offsets_of
from wsd.methods.lesk.dictionary import Dictionary
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.links import neighbour_links
from wsd.snapshot.schema import GraphParts
from wsd.text.stems import stems_of
from wsd.text.stop_words import STOP_WORDS


class WholeGlosses(Dictionary):
    """The second use of a stem in an entry counts as another stem. So two entries share a stem as
    often as the one that has it less."""

    def __init__(self, lexicon: Lexicon, expansion: int) -> None:
        super().__init__(lexicon.parts, expansion)
        self._lexicon, self._links = lexicon, neighbour_links(lexicon.parts)
        self._expansions = GraphParts.of(lexicon.parts).column("synsets", "expansion")
        self._gloss = lru_cache(maxsize=100_000)(self._stems_of_gloss)

    def stems(self, synsets: Ints, senses: Ints | None = None) -> tuple[Ints, Ints]:
        numbers: dict[tuple[str, int], int] = {}
        entries = map(self._counted, synsets.tolist(), self._lengths(synsets, senses).tolist())
        rows = [
            [numbers.setdefault((x, n), len(numbers)) for x in entry for n in range(entry[x])]
            for entry in entries
        ]
        return offsets_of(list(map(len, rows))), np.array([x for r in rows for x in r], np.int64)

    def entry(self, synset: int) -> list[str]:
        return list(self._counted(synset, self._expansion))

    def _counted(self, synset: int, length: int) -> Counter[str]:
        linked = self._links.indices[slice(*self._links.indptr[synset : synset + 2])]
        stems = [stem for other in (synset, *linked.tolist()) for stem in self._gloss(other)]
        return Counter(stems + (self._expansions[synset].as_py() or [])[:length])

    def _stems_of_gloss(self, synset: int) -> list[str]:
        texts = self._lexicon.describe(synset).definition, *self._lexicon.thesaurus.examples(synset)
        return stems_of(" ".join(texts), STOP_WORDS)
