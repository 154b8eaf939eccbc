"""Ten million tokens in one unbroken line, and a Dask cluster on loopback with one and two workers.

Usage: python benchmarks/scale.py
"""

import tempfile
from pathlib import Path

from common import WSD, machine, timed
from distributed import LocalCluster
from throughput import MILLION, documents, plain, write_records


def main(work: Path) -> None:
    print(machine())
    run = [*WSD, "run", "--method", "fusion", "--format", "key", "-i"]
    words = [
        word for doc in documents(2 * MILLION) for word in plain(doc).split() if word.isalpha()
    ][:MILLION]
    for millions in (1, 10):
        (work / "line.txt").write_text((" ".join(words) + " ") * millions)
        print(
            f"{millions} million words with no punctuation or line break: "
            f"{timed([*run, work / 'line.txt'])}"
        )

    tokens, seconds = write_records(work / "docs.jsonl", documents(2 * MILLION)), []
    settings = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "worker_dashboard_address": "127.0.0.1:0",
    }
    for workers in (1, 2):
        with LocalCluster(n_workers=workers, threads_per_worker=1, **settings) as cluster:
            options = ["--scheduler", cluster.scheduler_address, "-o", work / f"out{workers}"]
            seconds.append(timed([*run, work / "docs.jsonl", *options]).seconds)
        print(f"Dask, {workers} workers: {seconds[-1]:.1f} s, {tokens / seconds[-1]:,.0f} tokens/s")
    print(f"Two workers are {seconds[0] / seconds[1]:.2f} times as fast as one")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
