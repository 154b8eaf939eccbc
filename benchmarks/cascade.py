"""Accuracy against speed for `neural`, as the cascade's threshold moves, and its whole runs.

ALL is test data: choose nothing by it. Give `semeval2007` to see the development set instead.

Usage: python benchmarks/cascade.py [SET]    (after `wsd load --encoder default`)
"""

import gc
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

import numpy as np
from common import SENTENCE, WSD, machine, tagged_set, timed
from throughput import documents, write_records

import wsd

THRESHOLDS = (1, 0.9, 0.7, 0.6, 0.5)
ROUNDS = 3
RAW_TOKENS = 700_000


def measured(
    sentences: list, gold: dict, threshold: float, early_exit: bool
) -> tuple[float, float]:
    """F1, and targets per second once the process has started."""
    disambiguate = wsd.load(encoder="default", cascade=threshold, early_exit=early_exit)
    list(disambiguate.stream(sentences[:20]))
    gc.collect()
    started = time.perf_counter()
    words = [word for result in disambiguate.stream(sentences) for word in result.words]
    right = sum(word.sense.key in gold[word.token.id] for word in words if word.sense)
    return 100 * right / len(gold), len(gold) / (time.perf_counter() - started)


def whole_runs(work: Path) -> None:
    run = [*WSD, "run", "--encoder", "default", "--format", "key"]
    print(f"One sentence, new process: {timed([*run, SENTENCE])}")
    tokens = write_records(work / "raw.jsonl", documents(RAW_TOKENS))
    timing = timed([*run, "--early-exit", "-i", work / "raw.jsonl"])
    print(f"{tokens:,} raw tokens, with --early-exit: {timing}", flush=True)


def main(name: str = "ALL") -> None:
    print(machine())
    # First, since a child's peak memory counts this process's at the time of the fork.
    with tempfile.TemporaryDirectory() as folder:
        whole_runs(Path(folder))
    gc.set_threshold(500_000, 20, 20)  # As the command line does.
    sentences, gold = tagged_set(name)
    settings = list(product(THRESHOLDS, (False, True)))
    # In rounds, so that a slow minute of the machine does not fall on one setting.
    rounds = [[measured(sentences, gold, *x) for x in settings] for _ in range(ROUNDS)]
    medians = np.median(rounds, axis=0)
    print("| --cascade | --early-exit | F1 | Targets/s | Times as fast |\n|---|---|---|---|---|")
    for (threshold, early_exit), (f1, rate) in zip(settings, medians, strict=True):
        print(
            f"| {threshold} | {early_exit} | {f1:.2f} | {rate:,.0f} | {rate / medians[0, 1]:.2f} |"
        )


if __name__ == "__main__":
    main(*sys.argv[1:2])
