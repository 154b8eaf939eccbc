"""What the benchmarks share: their data, and timing a whole process."""

import json
import os
import platform
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from wsd.formats.keys import read_keys
from wsd.formats.readers import read_sentences

WSD = [sys.executable, "-m", "wsd"]
SENTENCE = "Our fleet comprises coaches from 35 to 58 seats."


class Timing(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def bench_data() -> Path:
    if "WSD_BENCH_DATA" not in os.environ:
        sys.exit("set WSD_BENCH_DATA to the folder that docs/benchmarks.md describes")
    return Path(os.environ["WSD_BENCH_DATA"])


def all_words(name: str) -> tuple[Path, Path]:
    folder = bench_data() / "data/all-words" / name
    return folder / f"{name}.data.xml", folder / f"{name}.gold.key.txt"


def tagged_set(name: str) -> tuple[list, dict]:
    """Its sentences and gold keys."""
    data, key = all_words(name)
    return list(read_sentences(data, None)), read_keys(key)


def task_7() -> Path:
    return bench_data() / "data/semeval2007-task7/ufsac_semeval2007task7.xml"


def machine() -> str:
    return f"{len(os.sched_getaffinity(0))} cores, {platform.machine()}, Python {sys.version[:6]}"


def timed(command: list, output: Path | str = os.devnull, cores: int | None = None) -> Timing:
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    with Path(output).open("wb") as file:
        started = time.perf_counter()
        child = subprocess.Popen(
            list(map(str, command)),
            stdout=file,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return Timing(time.perf_counter() - started, usage.ru_maxrss / 1024)


def median_timing(
    command: list, output: Path | str = os.devnull, cores: int | None = None, runs: int = 5
) -> Timing:
    timings = [timed(command, output, cores) for _ in range(runs)]
    return Timing(statistics.median(t.seconds for t in timings), max(t.megabytes for t in timings))


def scores(*arguments: object) -> dict[str, dict]:
    """The rows of `wsd eval`, by name."""
    command = [*WSD, "eval", *map(str, arguments), "--format", "json"]
    rows = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return {row["group"]: row for row in rows}
