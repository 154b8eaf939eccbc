"""The speed and memory of `neural`, with each model.

Usage: python benchmarks/neural.py [ENCODER...]    (after `wsd load --encoder` of each)
"""

import gc
import statistics
import sys
import tempfile
import time
from pathlib import Path

from common import SENTENCE, WSD, machine, median_timing, tagged_set, timed
from throughput import documents, write_records

import wsd

ROUNDS = 3
RAW_TOKENS = 40_000


def targets_per_second(encoder: str) -> float:
    """On ALL, in a process that has started."""
    disambiguate, (sentences, gold) = wsd.load(encoder=encoder), tagged_set("ALL")
    list(disambiguate.stream(sentences[:20]))
    times = []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        assert sum(len(result.words) for result in disambiguate.stream(sentences)) >= len(gold)
        times.append(time.perf_counter() - started)
    return len(gold) / statistics.median(times)


def whole_runs(encoder: str, work: Path) -> None:
    run = [*WSD, "run", "--encoder", encoder, "--format", "key"]
    print(f"{encoder}, one sentence: {median_timing([*run, SENTENCE], runs=ROUNDS)}")
    tokens = write_records(work / "raw.jsonl", documents(RAW_TOKENS))
    timing = timed([*run, "-i", work / "raw.jsonl"])
    print(f"{encoder}, raw text: {timing}, {tokens / timing.seconds:,.0f} tokens/s", flush=True)


def main(encoders: list[str]) -> None:
    print(machine())
    # First, since a child's peak memory counts this process's at the time of the fork.
    with tempfile.TemporaryDirectory() as folder:
        for encoder in encoders:
            whole_runs(encoder, Path(folder))
    gc.set_threshold(500_000, 20, 20)  # As the command line does.
    for encoder in encoders:
        print(f"{encoder}, tagged text: {targets_per_second(encoder):,.0f} targets/s", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ["default", "large"])
