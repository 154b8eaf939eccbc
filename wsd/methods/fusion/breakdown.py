"""Split a ranker's scores by kind of evidence, by context word and by cue."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from scipy import sparse

from wsd.core.arrays import Floats, Ints, offsets_of, ranges
from wsd.methods.batch import Batch
from wsd.methods.breakdown import Breakdown, shared_out
from wsd.methods.fusion.cues import CUES, spelled_cues
from wsd.methods.fusion.evidence import Evidence
from wsd.methods.fusion.overlap import NEAR_TOKENS, WIDTHS, Layout, Vectors

_Key = TypeVar("_Key")
_LEAST_SHARE_OF_A_MEETING = 0.1


def broken_down(source: Evidence, batch: Batch, target: int, added: dict[str, Floats]) -> Breakdown:
    """`added` is what each feature adds to each slot."""
    slots = batch.slots_of(target)
    evidence: dict[str, Floats] = defaultdict(lambda: np.zeros(slots.stop - slots.start))
    for name, row in added.items():
        evidence[name.partition(":")[0]] += row[slots]
    layout = source.layout(batch)
    terms, weights = _context_weights(batch, layout, target)
    by_channel, meetings = {}, {}
    for name, channel in source.channels(batch).items():
        words, senses = (
            _rows(channel.terms, terms),
            _rows(channel.synsets, batch.slot_synsets[slots]),
        )
        dots = (words @ senses.T).toarray()
        by_channel[name] = np.sum(
            [
                shared_out(added[f"{name}: {width}"][slots], row[:, None] * dots)
                for width, row in zip(WIDTHS, weights, strict=True)
            ],
            axis=0,
        )
        if name == "walk":
            meetings = {
                int(terms[row]): _meetings(words[[row]], senses)
                for row in np.flatnonzero(dots.any(axis=1))
            }
    cues: dict[str, Floats] = {}
    texts = spelled_cues(source.cue_reader, batch, batch.targets[target])
    for cue, text in zip(CUES, texts, strict=True):
        rows = [row[slots] for name, row in added.items() if name.endswith(f": {cue}")]
        cues[text] = cues.get(text, 0) + np.sum(rows, axis=0)
    return Breakdown(
        _centred(evidence.items()),
        _centred(zip(terms.tolist(), np.sum(list(by_channel.values()), axis=0), strict=True)),
        is_log_linear=True,
        walked=_centred(zip(terms.tolist(), by_channel["walk"], strict=True)),
        meetings=meetings,
        cues=_centred(cues.items()),
    )


def _centred(rows: Iterable[tuple[_Key, Floats]]) -> dict[_Key, Floats]:
    """A softmax ignores what all candidates share, and differences are easier to read."""
    return {key: row - row.mean() for key, row in rows}


def _meetings(word: sparse.csr_array, senses: sparse.csr_array) -> list[frozenset[int]]:
    shared = senses[:, word.indices].toarray() * word.data
    least = _LEAST_SHARE_OF_A_MEETING * shared.sum(axis=1, keepdims=True)
    return [frozenset(word.indices[row].tolist()) for row in shared > least]


def _context_weights(batch: Batch, layout: Layout, target: int) -> tuple[Ints, Floats]:
    """The other terms of the passage, and their weight at each width."""
    token, words = batch.targets[target], np.arange(len(layout.tokens))
    sentence = batch.token_sentences[token]
    is_near = (batch.token_sentences[layout.tokens] == sentence) & (
        abs(layout.tokens - token) <= NEAR_TOKENS
    )
    in_window = (layout.window_firsts[sentence] <= words) & (words < layout.window_ends[sentence])
    weights = [
        np.bincount(layout.terms, layout.weights * x, len(batch.terms))
        for x in (is_near, in_window, 1)
    ]
    terms = np.setdiff1d(layout.terms, batch.target_terms[target])
    return terms, np.array(weights, np.float64)[:, terms]


def _rows(vectors: Vectors, rows: Ints) -> sparse.csr_array:
    sizes = np.diff(vectors.offsets)[rows]
    entries = ranges(vectors.offsets[rows], sizes)
    columns = (
        vectors.values[entries].astype(np.float64),
        vectors.columns[entries],
        offsets_of(sizes),
    )
    return sparse.csr_array(columns, (len(rows), vectors.width))
