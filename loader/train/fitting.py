"""Fit a ranker's weights to tagged examples."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize, minimize_scalar

from wsd.core.arrays import Bools, Floats
from wsd.methods.fusion.evidence import CONDITIONS
from wsd.methods.fusion.overlap import WIDTHS
from wsd.methods.fusion.ranker import DISCOURSE, Ranker, discourse, softmax
from wsd_loader.train.examples import Examples

PENALTY = 2e-4
ITERATIONS = 30
# Divided by the number of instances: a prior counts about as much as a few thousand of them.
PRIOR_STRENGTH = 500


class _Task(NamedTuple):
    examples: Examples
    worth: Floats
    """Of each instance; one on average."""
    penalty: float


def fit(
    examples: Examples,
    features: tuple[str, ...],
    without: tuple[str, ...] = (),
    prior: Ranker | None = None,
    rarity: float = 0,
) -> Ranker:
    """`without` has features, kinds of evidence or widths to leave out.

    The fewer the examples, the nearer the result stays to a `prior`. An instance counts less by
    its gold sense's count to the power `rarity`, which favours rare senses.
    """
    kept = [{name, *name.split(": ")}.isdisjoint(without) for name in features]
    is_overlap = np.array([name.endswith(WIDTHS) for name in features])
    weights = np.zeros((len(features), len(CONDITIONS)))
    second: Floats = np.zeros((1, len(CONDITIONS)))
    penalty = PENALTY
    if prior:
        weights[kept] = prior.sharpness * prior.weights[kept]
        second[0] = prior.sharpness * prior.discourse_weights
        penalty = max(PENALTY, PRIOR_STRENGTH / len(examples.sizes))
    worth = (1 + examples.gold_counts) ** -rarity
    task = _Task(examples, worth / worth.mean(), penalty)
    values = examples.values[:, kept]
    weights[kept] = _fit_weights(values, is_overlap[kept], task, weights[kept])
    scores, agreement = _first_pass(weights, examples)
    values = agreement[:, None].astype(np.float32)
    second = _fit_weights(values, np.array([False]), task, second, scores)
    return Ranker(features, weights, second[0] * (DISCOURSE not in without), sharpness=1)


def calibrated(ranker: Ranker, development: Examples) -> Ranker:
    """1 suits text like the training corpus, and `found` the other set: this takes their mean."""
    scores = scores_of(ranker, development)
    found = minimize_scalar(lambda x: _loss_and_slope(x * scores, development)[0], bounds=(0.2, 3))
    return replace(ranker, sharpness=round((1 + float(found.x)) / 2, 2))


def scores_of(ranker: Ranker, examples: Examples) -> Floats:
    """Before the sharpness, and without the set weight of dictionary order."""
    scores, agreement = _first_pass(ranker.weights, examples)
    return np.asarray(scores + agreement * (examples.conditions @ ranker.discourse_weights))


def _weighed(values: Floats, weights: Floats, examples: Examples) -> Floats:
    return np.asarray(((values @ weights.astype(np.float32)) * examples.conditions).sum(axis=1))


def _first_pass(weights: Floats, examples: Examples) -> tuple[Floats, Floats]:
    scores = _weighed(examples.values, weights, examples)
    return scores, discourse(softmax(scores, examples.offsets), examples.groups)


def _loss_and_slope(
    scores: Floats, examples: Examples, worth: Floats | float = 1
) -> tuple[float, Floats]:
    """The mean negative log chance of the gold senses, and its slope by each score."""
    chances = softmax(scores, examples.offsets)
    gold = np.add.reduceat(chances * examples.is_gold, examples.offsets[:-1]).clip(1e-30)
    slope = chances * (1 - examples.is_gold / np.repeat(gold, examples.sizes))
    shares = np.broadcast_to(worth / len(gold), gold.shape)
    return -shares @ np.log(gold), (slope * np.repeat(shares, examples.sizes)).astype(np.float32)


def _whitening(columns: Floats) -> Floats:
    variances, axes = np.linalg.eigh((columns.T @ columns).astype(np.float64) / len(columns))
    return np.asarray(axes / np.sqrt(variances.clip(0) + 1e-4), np.float32)


def _fit_weights(
    values: Floats,
    is_overlap: Bools,
    task: _Task,
    prior: Floats,
    given: Floats | float = 0,
) -> Floats:
    """L-BFGS on whitened features, where it converges in a few dozen steps.

    It finds the change from the `prior` weights, whose scores add to the `given` ones. An overlap
    has one weight for long texts and one for short, and neither may be negative: a link that a
    user adds must never count against its sense.
    """
    examples, worth, penalty = task
    start = given + _weighed(values, prior, examples)
    means = np.add.reduceat(values, examples.offsets[:-1]) / examples.sizes[:, None]
    values = values - np.repeat(means.astype(np.float32), examples.sizes, axis=0)
    free, bound = values[:, ~is_overlap], values[:, is_overlap]
    left, right = _whitening(free), _whitening(examples.conditions)
    free = free @ left
    explained = free.T @ bound / len(free)
    bound = bound - free @ explained
    # In a small corpus, an overlap may never vary.
    scale = 1 / bound.std(axis=0).clip(1e-2)
    values = np.hstack([free, bound * scale])
    always, short = np.eye(len(CONDITIONS))[[0, CONDITIONS.index("short text")]]
    long_and_short = np.array([always - short, short])
    size = len(left) * len(right)

    def unpacked(flat: Floats) -> Floats:
        rows = (
            flat[:size].reshape(len(left), -1) @ right.T,
            flat[size:].reshape(-1, 2) @ long_and_short,
        )
        return np.vstack(rows).astype(np.float32)

    def objective(flat: Floats) -> tuple[float, Floats]:
        scores = start + np.einsum("ij,ij->i", values @ unpacked(flat), examples.conditions)
        loss, slope = _loss_and_slope(scores, examples, worth)
        by_weight = values.T @ (examples.conditions * slope[:, None])
        pieces = by_weight[: len(left)] @ right, by_weight[len(left) :] @ long_and_short.T
        by_flat = np.concatenate(pieces, axis=None) + 2 * penalty * flat
        return float(loss + penalty * flat @ flat), by_flat

    room = prior[is_overlap] @ np.array([always, always + short]).T / scale[:, None]
    bounds = [(-np.inf, np.inf)] * size + [(0 - most, np.inf) for most in room.ravel()]
    found = minimize(
        objective, np.zeros(len(bounds)), jac=True, bounds=bounds, options={"maxiter": ITERATIONS}
    )
    whitened, change = unpacked(found.x), np.empty(prior.shape)
    change[is_overlap] = scale[:, None] * whitened[len(left) :]
    change[~is_overlap] = left @ (whitened[: len(left)] - explained @ change[is_overlap])
    return prior + change
