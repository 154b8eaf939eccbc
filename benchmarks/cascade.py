"""Accuracy against speed for `neural`, as the cascade's threshold moves, and its whole runs.

ALL is test data: choose nothing by it. Give `semeval2007` to see the development set instead.

Usage: python benchmarks/cascade.py [SET]    (after `wsd load --encoder default`)
"""

import sys
import tempfile
import time
from pathlib import Path

from common import SENTENCE, WSD, all_words, machine, median_timing, tagged_set, timed

import wsd

THRESHOLDS = (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4)


def measured(sentences: list, gold: dict, **options: object) -> str:
    """The speed is that of a process that has started."""
    disambiguate = wsd.load(**options)
    list(disambiguate.stream(sentences[:20]))
    started = time.perf_counter()
    words = [word for result in disambiguate.stream(sentences) for word in result.words]
    right = sum(word.sense.key in gold[word.token.id] for word in words if word.sense)
    return f"{100 * right / len(gold):.2f} | {len(gold) / (time.perf_counter() - started):,.0f}"


def whole_runs(sentences: list, name: str) -> None:
    run = [*WSD, "run", "--encoder", "default", "--format", "key"]
    print(f"One sentence, new process: {median_timing([*run, SENTENCE], runs=3)}")
    print(f"{name}'s XML: {timed([*run, '-i', all_words(name)[0]])}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "raw.txt"
        path.write_text("\n".join([sentence.text for sentence in sentences] * 4))
        print(f"Four times its text, raw: {timed([*run, '-i', path])}")


def main(name: str = "ALL") -> None:
    sentences, gold = tagged_set(name)
    print(machine())
    # First, since a child's peak memory counts this process's at the time of the fork.
    whole_runs(sentences, name)
    print("| --cascade | F1 | Targets/s | F1, --early-exit | Targets/s |\n|---|---|---|---|---|")
    for threshold in THRESHOLDS:
        cells = [
            measured(sentences, gold, encoder="default", cascade=threshold, early_exit=x)
            for x in (False, True)
        ]
        print(f"| {threshold} |", " | ".join(cells), "|", flush=True)
    print(f"| fusion | {measured(sentences, gold, method='fusion')} |")


if __name__ == "__main__":
    main(*sys.argv[1:2])
