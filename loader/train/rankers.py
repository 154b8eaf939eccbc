"""Measure the folds, fit a method's ranker to them, and write its weights."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wsd.core.errors import InputError
from wsd.core.progress import say, step
from wsd.core.tokens import Sentence
from wsd.formats.keys import Keys
from wsd.methods.batch import Batch
from wsd.methods.fusion.evidence import CONDITIONS, Features
from wsd.methods.fusion.ranker import DISCOURSE, Ranker, weights_file
from wsd.methods.passages import batches
from wsd.snapshot.lexicon import Lexicon
from wsd.text.inventory import Inventory
from wsd_loader.sources.corpora.columns import Corpus
from wsd_loader.train.examples import (
    Examples,
    batch_of,
    examples_of,
    gold_slots,
    joined,
    outcomes,
    with_lone_sentences,
)
from wsd_loader.train.fitting import calibrated, fit, scores_of
from wsd_loader.train.folds import FOLDS, Fold, folds, instances_of
from wsd_loader.train.material import Material

# Both count ambiguous instances. Below the second, the fit starts from the shipped weights.
FEWEST_INSTANCES, ENOUGH_ALONE = 100, 50_000

Measure = Callable[[Batch], Features]
Measurer = Callable[[Lexicon, Sequence[Corpus] | None], Measure]
"""Takes a fold's `lexicon` and `corpora`."""


class Measured(NamedTuple):
    in_documents: Examples
    alone: Examples

    @property
    def instances(self) -> int:
        return len(self.in_documents.sizes)


def measured(
    lexicon: Lexicon, measure: Measure, sentences: Sequence[Sentence], gold: Keys
) -> Examples:
    batch = batch_of(lexicon, sentences)
    return examples_of(lexicon, batch, measure(batch), gold)


def measured_fold(fold: Fold, measurer: Measurer) -> Measured:
    measure = measurer(fold.lexicon, fold.corpora)
    with step("Measuring a fold"):
        sets = with_lone_sentences(fold.sentences)
        return Measured(*(measured(fold.lexicon, measure, x, fold.gold) for x in sets))


def measured_folds(
    material: Material, measurer: Measurer, enough: float = np.inf
) -> Iterator[Measured]:
    """No further fold is built once there are `enough` instances."""
    for fold in folds(material):
        yield (result := measured_fold(fold, measurer))
        if (enough := enough - result.instances) <= 0:
            return


def pooled(sets: Sequence[Measured]) -> Examples:
    return joined([examples for fold in sets for examples in fold])


def train_ranker(
    material: Material,
    folder: Path,
    name: str,
    features: tuple[str, ...],
    measurer: Measurer,
    using: str,
    enough: float = np.inf,
    rarity: float = 0,
) -> dict[str, Any]:
    """Returns what the card says of it. `using` names what the evidence came from."""
    fitted = [corpus for corpus in material.corpora if corpus.is_fitted]
    titles = listed([corpus.title for corpus in fitted])
    check_size(titles, material.lexicon, *instances_of(fitted))
    if development := material.development:
        check_size(development.name, material.lexicon, *development[1:])
        tuning = measured(material.lexicon, measurer(material.lexicon, None), *development[1:])
    sets = [fold for fold in measured_folds(material, measurer, enough) if fold.instances]
    size = sum(fold.instances for fold in sets)
    share = FOLDS if len(sets) == FOLDS else f"{len(sets)} of {FOLDS}"
    prior = Ranker.read(None, name, features) if size < ENOUGH_ALONE else None
    fitted_on = f"{size:,} ambiguous instances of {titles} in {share} folds, {using}"
    fitted_on += ", starting from the shipped weights" if prior else ""
    with step(f"Fitting {name}"):
        ranker = fit(pooled(sets), features, prior=prior, rarity=rarity)
        comparison = _compared(sets, name, prior, rarity) if prior and len(sets) > 1 else {}
    if development:
        ranker = calibrated(ranker, tuning)
        fitted_on += f"; its sharpness also on {development.name}"
    write_ranker(folder, name, replace(ranker, fitted_on=fitted_on))
    return {name: {"fitted_on": fitted_on, **comparison}}


def write_ranker(folder: Path, name: str, ranker: Ranker) -> None:
    """For `Ranker.read`, with a line for each feature."""
    rows = [
        *zip(ranker.features, ranker.weights, strict=True),
        (DISCOURSE, ranker.discourse_weights),
    ]
    lines = [f"    {json.dumps(key)}: {[round(float(w), 3) for w in row]}" for key, row in rows]
    head = {"fitted_on": ranker.fitted_on, "sharpness": ranker.sharpness, "columns": CONDITIONS}
    fields = "".join(f"  {json.dumps(key)}: {json.dumps(value)},\n" for key, value in head.items())
    text = "{\n" + fields + '  "weights": {\n' + ",\n".join(lines) + "\n  }\n}\n"
    weights_file(name, folder).write_bytes(text.encode())


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def check_size(title: str, lexicon: Lexicon, sentences: Sequence[Sentence], gold: Keys) -> None:
    size, inventory = 0, Inventory(lexicon)
    for passages in batches(sentences, 10_000):
        size += int(gold_slots(lexicon, Batch(passages, inventory), gold)[1].sum())
        if size >= FEWEST_INSTANCES:
            return
    raise InputError(
        f"{title} has {size} tagged words with several senses, and a fit needs {FEWEST_INSTANCES}; "
        "tag more, or let the graph learn from them with `wsd load --corpus`"
    )


def _compared(
    sets: Sequence[Measured], name: str, shipped: Ranker, rarity: float
) -> dict[str, Any]:
    """Whether the fit helps: each fold is scored by weights that were fitted on the others."""
    before, after = [], []
    for fold in sets:
        others = pooled([other for other in sets if other is not fold])
        test, ranker = (
            fold.in_documents,
            fit(others, shipped.features, prior=shipped, rarity=rarity),
        )
        before.append(outcomes(scores_of(shipped, test), test))
        after.append(outcomes(scores_of(ranker, test), test))
    old, new = (round(100 * float(np.concatenate(x).mean()), 1) for x in (before, after))
    say(f"  On held-out text, {name} gets {new}% right; with the shipped weights, {old}%")
    return {"percent_right_held_out": {"shipped": old, "fitted": new}}
