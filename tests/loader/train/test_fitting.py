import json

import numpy as np
import pytest

from wsd.core.errors import InputError
from wsd.methods.fusion.evidence import CONDITIONS, FEATURES
from wsd.methods.fusion.overlap import WIDTHS
from wsd.methods.fusion.ranker import Ranker, weights_file
from wsd_loader.train.examples import Examples
from wsd_loader.train.fitting import calibrated, fit
from wsd_loader.train.rankers import write_ranker

NAMES = ("frequency: share", "lexicon: relations", f"walk: {WIDTHS[0]}")


def drawn(weights, size):
    """Instances of three senses, whose gold one is drawn by the softmax of these weights."""
    random = np.random.default_rng(size)
    values = random.normal(size=(3 * size, 3)).astype(np.float32)
    conditions = np.repeat(random.random((size, len(CONDITIONS)), np.float32), 3, axis=0)
    conditions[:, 0] = 1
    noisy = (values @ weights + random.gumbel(size=3 * size)).reshape(-1, 3)
    is_gold = (noisy == noisy.max(axis=1, keepdims=True)).ravel()
    return Examples(
        values,
        conditions,
        is_gold,
        np.arange(3 * size),
        np.full(size, 3),
        np.zeros(size),
        is_gold[:0],
    )


def ranker_of(weights):
    return Ranker(NAMES, np.outer(weights, [1.0, 0, 0, 0, 0]), np.zeros(len(CONDITIONS)), 1)


def mean_weights(ranker):
    return ranker.weights @ [1, 0.5, 0.5, 0.5, 0.5]


def test_it_finds_the_weights_that_made_the_data():
    ranker = fit(drawn([1, -0.5, 0.7], 10_000), NAMES)
    assert mean_weights(ranker) == pytest.approx([1, -0.5, 0.7], abs=0.06)


@pytest.mark.parametrize("prior", [None, ranker_of([1, 0, 0.05])])
def test_an_overlap_never_counts_against_a_sense(prior):
    always, *_, short = fit(drawn([1, 0, -1], 5000), NAMES, prior=prior).weights[2]
    assert (always, always + short) == pytest.approx((0, 0), abs=1e-6)


def test_rarity_lets_instances_of_rare_senses_count_more():
    examples = drawn([1, 0, 0], 5000)
    examples = examples._replace(gold_counts=np.exp(2 * examples.values[examples.is_gold, 0] + 3))
    plain, for_rare = (mean_weights(fit(examples, NAMES, rarity=x))[0] for x in (0, 0.2))
    assert 0 < for_rare < plain - 0.2


def test_the_more_examples_the_further_from_the_prior():
    few, many = (
        mean_weights(fit(drawn([-1, 0, 1], size), NAMES, prior=ranker_of([1, 0, 1])))[0]
        for size in (100, 40_000)
    )
    assert 0.8 < few < 1
    assert many < -0.8


def test_the_sharpness_goes_half_way_to_the_development_sets():
    ranker = calibrated(ranker_of([2, 0, 2]), drawn([1, 0, 1], 10_000))
    assert ranker.sharpness == pytest.approx(0.75, abs=0.02)


def test_the_shipped_file_is_what_would_be_written(tmp_path):
    write_ranker(tmp_path, "fusion", Ranker.read(None))
    assert weights_file("fusion", tmp_path).read_text() == weights_file("fusion").read_text()


@pytest.mark.parametrize(
    "change",
    [
        {"sharpness": "high"},
        {"sharpness": 0},
        {"columns": CONDITIONS[::-1]},
        {"weights": {}},
        {"weights": dict.fromkeys([*FEATURES, "discourse"], (1, 2))},
        {"weights": dict.fromkeys([*FEATURES, "discourse"], (None,) * len(CONDITIONS))},
    ],
)
def test_damaged_weights_are_refused(tmp_path, change):
    stored = json.loads(weights_file("fusion").read_text())
    weights_file("fusion", tmp_path).write_text(json.dumps(stored | change))
    with pytest.raises(InputError, match="run `wsd train` again"):
        Ranker.read(tmp_path)
