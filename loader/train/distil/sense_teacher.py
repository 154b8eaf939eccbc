"""The teacher of senses: `neural`'s maps and cosines, with one vector to stand for each synset."""

from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from scipy.optimize import minimize

from wsd.core.arrays import Bools, Floats, Ints, offsets_of, owners_of, ranges
from wsd.methods.fusion.ranker import softmax
from wsd.methods.neural.projection import entry_vectors, unit
from wsd_loader.train.distil.lessons import Lessons
from wsd_loader.train.vectors.training import EPOCHS, learn_projection
from wsd_loader.train.vectors.uses import Uses

# Where the fit of the teacher's weights starts, and stays if there is little to fit it on.
_START = {"entry": 4, "uses": 5, "neighbours": 2, "blend": 4, "has uses": -3, "uses' number": 0.1}
_START |= {"count": 0.4}
_VECTORS, _PULL = 4, 0.5
_AT_ONCE = 50_000


class SenseLabels(NamedTuple):
    synsets: Ints
    """Those that have a rival. The three tables have a row for each."""
    vectors: Floats
    biases: Floats
    from_entries: Floats
    """The vector that a synset would have if it had no uses."""
    contexts: Floats
    """A vector for each word of the lessons."""
    count_weight: float


class Candidates(NamedTuple):
    """Of some rows of first word, last word, term and the place of the gold sense, if known."""

    offsets: Ints
    rows: Ints
    """In the tables of `SenseLabels`."""
    log_counts: Floats
    """Of the tags in SemCor. A gold tag does not count for itself."""
    is_gold: Bools


def candidates_of(targets: Ints, lessons: Lessons, synsets: Ints) -> Candidates:
    def gold_and_counted(rows: Ints) -> Bools:
        is_counted = (lessons.is_semcor & ~lessons.is_held_out)[lessons.sentences_of(rows)]
        return np.asarray(is_counted & (rows[:, 3] >= 0))

    tags = lessons.senses[gold_and_counted(lessons.senses)]
    tagged = lessons.term_senses[lessons.term_offsets[tags[:, 2]] + tags[:, 3]]
    counts = np.bincount(tagged, minlength=lessons.term_senses.max() + 1)
    sizes = np.diff(lessons.term_offsets)[targets[:, 2]]
    listed, offsets = ranges(lessons.term_offsets[targets[:, 2]], sizes), offsets_of(sizes)
    is_gold = ranges(0 * sizes, sizes) == np.repeat(targets[:, 3], sizes)
    counts = counts[lessons.term_senses[listed]]
    counts -= is_gold & np.repeat(gold_and_counted(targets), sizes)
    rows = np.searchsorted(synsets, lessons.term_synsets[listed])
    return Candidates(offsets, rows, np.log1p(counts, dtype=np.float32), is_gold)


def products(contexts: Floats, targets: Ints, candidates: Candidates, table: Floats) -> Floats:
    """Of each candidate's row of the table with its target's vector."""
    owners, found = owners_of(candidates.offsets), []
    for slots in np.array_split(np.arange(len(owners)), len(owners) // _AT_ONCE + 1):
        vectors = torch.from_numpy(contexts[targets[owners[slots], :2]]).float().mean(1)
        found.append(np.einsum("ij,ij->i", vectors.numpy(), table[candidates.rows[slots]]))
    return np.concatenate(found)


def sense_labels(lessons: Lessons, states: Floats, links: sparse.csr_array) -> SenseLabels:
    """`links` are WordNet's, between all synsets."""
    synsets, gold = lessons.rival_synsets(), lessons.ambiguous(lessons.senses)
    is_held_out = lessons.is_held_out[lessons.sentences_of(gold)]
    tags, tests = gold[~is_held_out], gold[is_held_out]
    known = candidates_of(tags, lessons, synsets)
    rivals = [rows.tolist() for rows in np.split(known.rows, known.offsets[1:-1])]
    uses = Uses([], known.rows[known.is_gold], rivals)
    of_uses = _means(states, tags[:, :2].ravel(), np.arange(2 * len(tags)) // 2, len(tags))
    of_entries = _entry_states(lessons, states, synsets)
    projection = learn_projection(uses, of_uses, of_entries, EPOCHS)
    project = projection.of_word.project
    contexts = np.vstack(
        [
            project(states[first : first + _AT_ONCE]).astype(np.float16)
            for first in range(0, len(states), _AT_ONCE)
        ]
    )
    entries = projection.of_entry.project(of_entries)
    centroids = np.zeros_like(entries)
    np.add.at(centroids, uses.synsets, project(of_uses))
    centroids, counts = unit(centroids), np.bincount(uses.synsets, minlength=len(synsets))
    own = unit(entries + centroids)
    around = unit(links[synsets][:, synsets] @ own)
    kinds = [entries, centroids, around, unit(own + around)]
    facts = np.column_stack([counts > 0, np.log1p(counts)])

    held = candidates_of(tests, lessons, synsets)
    cosines = [products(contexts, tests, held, table) for table in kinds]
    weights = _fitted(np.column_stack([*cosines, facts[held.rows], held.log_counts]), held)
    without_uses = [entries, 0 * entries, around, unit(entries + around)]
    vectors, from_entries = (np.tensordot(weights[:_VECTORS], x, 1) for x in (kinds, without_uses))
    biases = facts @ weights[_VECTORS:-1]
    return SenseLabels(synsets, vectors, biases, from_entries, contexts, float(weights[-1]))


def _entry_states(lessons: Lessons, states: Floats, synsets: Ints) -> Floats:
    """As in `neural`, the mean over an entry's lemmas beside that over its definition."""
    sentences = np.flatnonzero(np.isin(lessons.defined, synsets))
    sizes = np.diff(lessons.offsets)[sentences]
    words, offsets = ranges(lessons.offsets[sentences], sizes), offsets_of(sizes)
    colons = np.cumsum(lessons.words[words] == lessons.spellings.index(":"))
    is_definition = colons > np.repeat(colons[offsets[:-1]], sizes)
    is_word = np.array([any(map(str.isalnum, x)) for x in lessons.spellings])[lessons.words[words]]
    halves = 2 * np.repeat(np.searchsorted(synsets, lessons.defined[sentences]), sizes)
    means = _means(states, words[is_word], (halves + is_definition)[is_word], 2 * len(synsets))
    return entry_vectors(means)


def _means(states: Floats, words: Ints, owners: Ints, size: int) -> Floats:
    sums = torch.zeros(size, states.shape[1])
    for part in np.array_split(np.arange(len(words)), len(words) // _AT_ONCE + 1):
        added = torch.from_numpy(np.asarray(states[words[part]])).float()
        sums.index_add_(0, torch.from_numpy(owners[part]), added)
    sums /= torch.from_numpy(np.bincount(owners, minlength=size).clip(1))[:, None]
    return sums.half().numpy()


def _fitted(values: Floats, candidates: Candidates) -> Floats:
    start = np.array(list(_START.values()))

    def objective(weights: Floats) -> tuple[float, Floats]:
        chances = softmax(values @ weights, candidates.offsets)
        loss = -np.log(chances[candidates.is_gold]).sum() + _PULL * np.square(weights - start).sum()
        return loss, values.T @ (chances - candidates.is_gold) + 2 * _PULL * (weights - start)

    return np.asarray(minimize(objective, start, jac=True).x, np.float32)
