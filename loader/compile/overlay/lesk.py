"""Lesk entries for the added synsets, and the words of the uses for any synset."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from wsd.core.arrays import Ints, offsets_of
from wsd.core.graph import TAUGHT, USES_SOURCE
from wsd.core.ids import ENGLISH
from wsd.methods.lesk.options import LONGEST_EXPANSION
from wsd.snapshot.overlay import Inserted
from wsd.snapshot.parts import Parts
from wsd.snapshot.schema import GraphParts, LeskParts, LexiconParts, TextParts
from wsd.text.stems import stems_of
from wsd.text.stop_words import STOP_WORDS
from wsd_loader.compile.lesk import gloss_texts
from wsd_loader.compile.overlay.lexicon import Numbering
from wsd_loader.compile.overlay.placed import Placed, numbers_in


class Entries(NamedTuple):
    """Stems by their numbers, under their synsets' numbers."""

    own: dict[int, list[int]]
    glosses: dict[int, list[int]]
    expansions: dict[int, dict[int, int]]
    """With their counts, commonest first."""
    new_stems: int


def lesk_changes(base: Parts, own: Placed, numbering: Numbering) -> tuple[dict[str, Any], Entries]:
    old = LeskParts.of(base)
    entries, new_stems = _entries(base, own)
    rows = []
    for synset in sorted(entries.glosses.keys() | entries.expansions.keys()):
        ranks = dict.fromkeys(entries.glosses.get(synset, ()), 0)
        is_own = synset >= own.first
        known = () if is_own else set(old.stems[slice(*old.offsets[synset : synset + 2])].tolist())
        for rank, stem in enumerate(entries.expansions.get(synset, ()), 1):
            if stem not in known:
                ranks.setdefault(stem, min(rank, LONGEST_EXPANSION + 1) if is_own else 1)
        rows += [(synset, stem, rank) for stem, rank in sorted(ranks.items())]
    owners, stems, ranks_in_order = np.array(rows, np.int64).reshape(-1, 3).T
    offsets, places = lengthened(old.offsets, owners, own.size)
    given = numbering.senses["expansion_length"].fill_null(LONGEST_EXPANSION).to_numpy()
    lengths = np.insert(old.expansion_lengths, numbering.places, given)
    np.maximum.at(lengths, numbering.of_uses[numbering.of_uses >= 0], 1)
    changes = {
        "vocabulary": Inserted(pa.table({"stem": pa.array(new_stems, pa.string())})),
        "offsets": offsets,
        "stems": Inserted(stems, places),
        "ranks": Inserted(ranks_in_order, places),
        "expansion_lengths": lengths,
    }
    return {f"{old.prefix}.{name}": change for name, change in changes.items()}, entries


def lengthened(offsets: Ints, owners: Ints, size: int) -> tuple[Ints, Ints]:
    """Sparse rows get an entry for each of `owners`: their new offsets, and the entries' places."""
    offsets = np.pad(offsets, (0, size + 1 - len(offsets)), "edge")
    return offsets + offsets_of(np.bincount(owners, minlength=size)), offsets[owners + 1]


def _entries(base: Parts, own: Placed) -> tuple[Entries, list[str]]:
    has_lists = TextParts.names_in(base)
    stop_words = frozenset(TextParts.of(base).lists["stop_words"] if has_lists else ())
    related = _related(own)
    texts = _texts(base, own, {other for others in related.values() for other in others})
    stems = {synset: set(stems_of(text, stop_words)) for synset, text in texts.items()}
    glosses, expansions = {}, defaultdict[int, Counter[str]](Counter)
    rows = own.graph.synsets.select(["lesk_gloss", "expansion", "expansion_counts"]).to_pylist()
    for synset, row in enumerate(rows, own.first):
        made = {stem for other in related[synset] for stem in stems[other]}
        glosses[synset] = made if row["lesk_gloss"] is None else set(row["lesk_gloss"])
        counts = iter(row["expansion_counts"] or ())
        expansions[synset].update({x: max(next(counts, 1), 1) for x in row["expansion"] or ()})
    for use in own.uses:
        if use["synset"] >= 0 and use["lang"] == ENGLISH:
            expansions[use["synset"]].update(stems_of(use["text"], STOP_WORDS))
    vocabulary = LeskParts.of(base).vocabulary["stem"]
    stems = {synset: stems[synset] for synset in glosses}
    spelled = sorted(set[str]().union(*stems.values(), *glosses.values(), *expansions.values()))
    found = numbers_in(pa.chunked_array([spelled], pa.string()), vocabulary)
    new = [stem for stem, number in zip(spelled, found.tolist(), strict=True) if number < 0]
    found[found < 0] = len(vocabulary) + np.arange(len(new))
    numbers = dict(zip(spelled, found.tolist(), strict=True))
    own_stems, gloss_stems = (
        {synset: sorted(numbers[stem] for stem in row) for synset, row in group.items()}
        for group in (stems, glosses)
    )
    counted = {s: {numbers[x]: n for x, n in row.most_common()} for s, row in expansions.items()}
    return Entries(own_stems, gloss_stems, counted, len(new)), new


def _related(own: Placed) -> dict[int, set[int]]:
    """Each added synset, with those whose definitions extend its gloss. As in WordNet's entries,
    the senses of its own words and of its uses' do not."""
    related = {synset: {synset} for synset in range(own.first, own.size)}
    kinds = zip(*own.graph.links.select(["type", "source"]).to_pydict().values(), strict=True)
    for start, end, kind in zip(own.starts.tolist(), own.ends.tolist(), kinds, strict=True):
        if kind not in (("GLOSS", TAUGHT), ("COOCCURS", USES_SOURCE)):
            related.get(start, set()).add(end)
            related.get(end, set()).add(start)
    return related


def _texts(base: Parts, own: Placed, synsets: set[int]) -> dict[int, str]:
    texts = dict(enumerate(gloss_texts(own.graph.synsets), own.first))
    if others := sorted(synsets - texts.keys()):
        columns = {x: GraphParts.of(base).column("synsets", x) for x in ("lemmas", "examples")}
        table = pa.table(columns | {"definition": LexiconParts.of(base).synsets["definition"]})
        texts |= zip(others, gloss_texts(table.take(others)), strict=True)
    return texts
