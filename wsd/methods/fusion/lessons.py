"""What the user's teaching adds to a sense's score.

The rankers were fitted on WordNet's senses, where one that no corpus has seen is seldom right. A
sense that someone took the trouble to add is another matter, so it has weights of its own.
`benchmarks/teaching.py` fits them, on senses that it takes out of WordNet and teaches back.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

from wsd.core.arrays import Floats, Ints
from wsd.methods.batch import Batch
from wsd.snapshot.lexicon import Lexicon

WEIGHTS_FILE = Path(__file__).with_name("weights") / "lessons.json"
NEAR_USE = "near use"
"""A feature that comes with an encoder, beside which the others weigh less."""
_WEIGHT_OF_A_NEAR_USE = 3.0  # Set, not fitted: see `benchmarks/corrections.py`.
# A correction speaks only for contexts that are like it, and so never against a sense.
_LEAST_COSINE = 0.5


class Lessons:
    def __init__(self, lexicon: Lexicon) -> None:
        synsets = lexicon.uses["synset"].to_numpy()
        self.use_offsets: Ints = np.searchsorted(synsets, np.arange(lexicon.synset_count + 1))
        """By synset, into the lessons' uses."""
        self._first_own = lexicon.first_own_synset

    def has_uses(self, synset: int) -> bool:
        return bool(self.use_offsets[synset + 1] > self.use_offsets[synset])

    def measure(
        self, batch: Batch, counts: Floats, leading: dict[str, Floats]
    ) -> dict[str, Floats]:
        """Features of the slots of the user's synsets; zero elsewhere. Of each row of `leading`,
        it takes the lead over the best of the word's other senses."""
        is_own, readings = batch.slot_synsets >= self._first_own, batch.slot_readings
        has_rival = np.bincount(readings, ~is_own)[readings] > 0
        if not (is_weighed := is_own & has_rival).any():
            return {}
        features = {
            "new": np.ones(len(counts)),
            "rivals' count": np.log1p(np.bincount(readings, counts * ~is_own))[readings],
        }
        for name, values in leading.items():
            best = np.full(readings.max() + 1, -np.inf)
            np.maximum.at(best, readings[~is_own], values[~is_own])
            features[name] = values - np.where(has_rival, best[readings], 0)
        return {name: values * is_weighed for name, values in features.items()}


def near_use(cosines: Floats) -> dict[str, Floats]:
    """Of each slot's context with the nearest taught use of its synset."""
    return {NEAR_USE: (cosines - _LEAST_COSINE).clip(0)}


def weighed(features: dict[str, Floats]) -> Floats:
    weights = _weights()["distilled" if NEAR_USE in features else "fusion"]
    weights = weights | {NEAR_USE: _WEIGHT_OF_A_NEAR_USE}
    return np.asarray(sum(weights[name] * values for name, values in features.items()))


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS_FILE.read_bytes()))
