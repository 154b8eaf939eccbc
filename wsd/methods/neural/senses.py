"""The cached vectors, laid over the synsets, links and taught uses that the snapshot has now."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsd.core.arrays import Floats, Ints
from wsd.core.graph import USER
from wsd.methods.neural.projection import Projection, entry_vectors, unit
from wsd.methods.neural.texts import Marked, excerpts, marked_entries, marked_use
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.links import link_sources, linked_pairs, neighbour_links
from wsd.snapshot.parts import Parts
from wsd.snapshot.schema import GraphParts
from wsd.text.entries import entries_of

_MOST_TAUGHT_USES = 100


class Encodes(Protocol):
    def encode(self, texts: Sequence[Marked]) -> Floats: ...


class TaughtUses(NamedTuple):
    vectors: Floats
    texts: list[str]


class SenseVectors:
    """A load encodes only the entries that most runs need. Any other, and any that is new or has
    changed since, is encoded when it is first wanted."""

    def __init__(self, lexicon: Lexicon, cached: Parts, encoder: Encodes) -> None:
        self._lexicon, self._cached, self._encoder = lexicon, cached, encoder
        self.projection = Projection.from_parts(cached)
        graph, known = GraphParts.of(lexicon.parts), cached["synsets"]
        synsets = pa.table({x: graph.column("synsets", x) for x in ("id", "lemmas", "definition")})
        rows = pc.index_in(synsets["id"], known["id"].combine_chunks())
        self._rows, self._entries = rows.fill_null(-1).to_numpy(), entries_of(synsets)
        is_same = pc.equal(self._entries, known["entry"].take(rows))
        self._is_encoded = np.array(is_same.fill_null(False))
        self._definitions: Floats = cached["definitions"][self._rows]
        # An entry that the load passed over is no one's neighbour, unless the user linked it.
        self._is_passed_over = np.array(is_same.is_null()) & (self._rows >= 0)
        self.changed_entries = int((~self._is_encoded & ~self._is_passed_over).sum())
        if USER in link_sources(lexicon.parts):
            self._is_passed_over[linked_pairs(lexicon.parts, {USER})[0]] = False
        self._links = neighbour_links(lexicon.parts)
        self._taught_synsets = np.array(lexicon.uses["synset"] if lexicon.lessons else [], np.int64)
        self.taught = lru_cache(maxsize=20_000)(self._taught)

    def definitions(self, synsets: Ints) -> Floats:
        if len(new := synsets[~self._is_encoded[synsets]]):
            spans = self._encoder.encode(marked_entries(self._entries.take(new).to_pylist()))
            self._definitions[new] = self.projection.of_entry.project(entry_vectors(spans))
            self._is_encoded[new] = True
        return self._definitions[synsets].astype(np.float32)

    def centroids(self, synsets: Ints) -> Floats:
        """Of each one's uses: zero if it has none."""
        rows = self._rows[synsets]
        found = self._cached["centroids"][rows].astype(np.float32) * (rows >= 0)[:, None]
        for place in np.flatnonzero(synsets >= self._lexicon.first_own_synset):
            found[place] = unit(self.uses(synsets[place]).sum(axis=0, keepdims=True))
        return np.asarray(found)

    def use_counts(self, synsets: Ints) -> Ints:
        rows, is_own = self._rows[synsets], synsets >= self._lexicon.first_own_synset
        first, end = (np.searchsorted(self._taught_synsets, synsets + x) for x in (0, 1))
        return np.asarray(self._cached["use_counts"][rows] * (rows >= 0) + (end - first) * is_own)

    def of_neighbours(self, synsets: Ints) -> Floats:
        """This is how what a corpus shows of one sense reaches those that it never shows."""
        links = self._links[synsets]
        neighbours = np.unique(links.indices)
        vectors, has_entry = self.centroids(neighbours), ~self._is_passed_over[neighbours]
        vectors[has_entry] += self.definitions(neighbours[has_entry])
        return unit(links[:, neighbours] @ unit(vectors))

    def uses(self, synset: int) -> Floats:
        """Those that the load found; and of a user's synset, then those that were taught."""
        found = np.asarray(self._cached["uses"][self._use_range(synset)], np.float32)
        is_own = synset >= self._lexicon.first_own_synset
        return np.vstack([found, self.taught(synset).vectors]) if is_own else found

    def use_text(self, synset: int, use: int) -> str:
        found = self._cached["use_texts"]["text"][self._use_range(synset)]
        return str(found[use] if use < len(found) else self.taught(synset).texts[use - len(found)])

    def _use_range(self, synset: int) -> slice:
        row = self._rows[synset]
        return slice(*self._cached["use_offsets"][row : row + 2].tolist()) if row >= 0 else slice(0)

    def _taught(self, synset: int) -> TaughtUses:
        first, end = np.searchsorted(self._taught_synsets, [synset, synset + 1]).tolist()
        rows = self._lexicon.uses[first:end][:_MOST_TAUGHT_USES].to_pylist() if end > first else []
        texts = [marked_use(row["text"], row["start"], row["end"]) for row in rows]
        vectors = self.projection.of_word.project(self._encoder.encode(texts))
        return TaughtUses(vectors, [excerpt for text in texts for excerpt in excerpts(text)])
