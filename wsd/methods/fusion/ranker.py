"""A log-linear ranker: a sense's score is a weighted sum of its features, then a softmax."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wsd.core.arrays import Floats, Ints, compiled, owners_of, run_sums, shares
from wsd.core.errors import InputError
from wsd.core.graph import TAUGHT
from wsd.methods.batch import Batch
from wsd.methods.fusion.evidence import CONDITIONS, FEATURES, Features
from wsd.methods.fusion.lessons import weighed

DISCOURSE, ORDER, READING = "discourse", "dictionary order", "part of speech"
_ALL = "all features"
_TINY = 1e-300

# For a word that no corpus has tagged, the lexicographers' order is the only prior. This cannot
# be fitted on SemCor, since a word's tags there decide its order.
_ORDER_WEIGHT = -0.5


def weights_file(name: str, folder: str | Path | None = None) -> Path:
    """In a model folder, or else the shipped one."""
    return Path(folder or Path(__file__).with_name("weights")) / f"{name}.json"


def softmax(scores: Floats, offsets: Ints) -> Floats:
    highest = np.maximum.reduceat(scores, offsets[:-1]) if len(scores) else scores
    return shares(np.exp((scores - highest[owners_of(offsets)]).astype(np.float64)), offsets)


def discourse_groups(batch: Batch) -> Ints:
    """Slots get the same number if they are one candidate, in one passage."""
    passages = batch.token_passages[batch.targets][batch.slot_targets]
    return np.unique(
        passages * len(batch.candidate_synsets) + batch.slot_candidates, return_inverse=True
    )[1]


def discourse(chances: Floats, groups: Ints) -> Floats:
    """One sense per discourse: the candidate's mean chance at the word's other occurrences."""
    return (np.bincount(groups, chances)[groups] - chances) / np.bincount(groups)[groups]


@dataclass(frozen=True)
class Ranker:
    features: tuple[str, ...]
    weights: Floats
    """A row for each feature, a column for each of `CONDITIONS`."""
    discourse_weights: Floats
    sharpness: float
    """Scales all scores, so that the probabilities are calibrated."""
    fitted_on: str = ""

    @classmethod
    def read(
        cls, folder: str | Path | None, name: str = "fusion", features: tuple[str, ...] = FEATURES
    ) -> "Ranker":
        path = weights_file(name, folder)
        if not path.is_file():
            raise InputError(
                f"the model {path.parent} has no {path.name}; "
                "give a folder that `wsd train` wrote for this method"
            )
        try:
            stored = json.loads(path.read_bytes())
            rows = np.array([stored["weights"][row] for row in (*features, DISCOURSE)], np.float64)
            sharpness, fitted_on = float(stored["sharpness"]), str(stored["fitted_on"])
            is_usable = (
                tuple(stored["columns"]) == CONDITIONS
                and len(stored["weights"]) == len(rows)
                and rows.shape[1:] == (len(CONDITIONS),)
                and np.isfinite(rows).all()
                and 0 < sharpness < np.inf
            )
        except (ValueError, KeyError, TypeError):
            is_usable = False
        if not is_usable:
            raise InputError(
                f"{path} is damaged, or from another version of graph-wsd; run `wsd train` again"
            )
        return cls(features, rows[:-1].astype(np.float32), rows[-1], sharpness, fitted_on)

    def contributions(
        self, batch: Batch, features: Features, is_itemised: bool = False
    ) -> dict[str, Floats]:
        """What is added to each slot's score: by each feature, or by all of them together."""
        values, conditions, counts, has_context, taught = features
        rows = {name: slice(row, row + 1) for row, name in enumerate(self.features)}
        added = {
            name: _weighted_sums(values[own], self.weights[own].astype(np.float32), conditions)
            for name, own in (rows if is_itemised else {_ALL: slice(None)}).items()
        }
        places = np.arange(len(counts)) - batch.slot_offsets[batch.slot_targets]
        added[ORDER] = (
            _ORDER_WEIGHT * np.log1p(places) * (run_sums(counts, batch.slot_offsets) == 0)
        )
        if taught:
            added[TAUGHT] = weighed(taught)
        first_pass = softmax(sum(added.values(), np.zeros(len(counts))), batch.slot_offsets)
        weights = (self.discourse_weights[:, None] * conditions).sum(axis=0)
        added[DISCOURSE] = weights * discourse(first_pass, discourse_groups(batch))
        # A word on its own goes by frequency alone.
        scale = self.sharpness * has_context
        added = {name: scale * row for name, row in added.items()}
        added[FEATURES[0] if is_itemised else _ALL] += values[0] * (1 - has_context)
        return added


@compiled
def _weighted_sums(values: Floats, weights: Floats, conditions: Floats) -> Floats:
    """Not a matrix product, whose rounding would depend on the size of the batch."""
    sums, weight = np.zeros(values.shape[1]), np.empty(values.shape[1], np.float32)
    for feature in range(len(values)):
        weight[:] = 0
        for condition in range(len(conditions)):
            factor, row = weights[feature, condition], conditions[condition]
            for slot in range(len(sums)):
                weight[slot] += factor * row[slot]
        row = values[feature]
        for slot in range(len(sums)):
            sums[slot] += row[slot] * weight[slot]
    return sums


def with_readings(batch: Batch, added: dict[str, Floats]) -> dict[str, Floats]:
    """The senses of a word's rival readings share out the chances that the tagger gave those."""
    readings = batch.slot_readings
    if len(batch.reading_chances) == len(batch.targets):
        return added
    before = np.bincount(readings, chances_of(batch, added), len(batch.reading_chances))
    has_rivals = run_sums(np.diff(readings, prepend=-1).clip(max=1), batch.slot_offsets) > 1
    ratios = batch.reading_chances.clip(_TINY) / before.clip(_TINY)
    return added | {READING: np.log(ratios)[readings] * has_rivals}


def chances_of(batch: Batch, contributions: dict[str, Floats]) -> Floats:
    scores = sum(contributions.values(), np.zeros(len(batch.slot_targets)))
    return softmax(scores, batch.slot_offsets)
