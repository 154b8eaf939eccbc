"""Time the embedded build, and the load, export, queries and check for edits on a new local Neo4j.

Usage: python benchmarks/loading.py
"""

import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from common import SENTENCE, WSD, machine, median_timing, timed

from wsd.snapshot.store import Store
from wsd_loader.database.queries import library
from wsd_loader.database.server.connection import connect
from wsd_loader.database.server.local import LocalServer
from wsd_loader.sources import nltk_data

PAIRS = [("coach", "seat"), ("bank", "money"), ("person", "be"), ("be", "zebra")]


def warm_milliseconds(database: object, query: library.Query, arguments: list[str]) -> float:
    times = []
    for _ in range(12):
        started = time.perf_counter()
        library.run_query(database, query, query.bind(arguments))
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times[5:])


def queries() -> None:
    with connect(LocalServer().address()) as database:
        for name, query in library.queries().items():
            count = len(query.script.parameters.keys() & set(library.SENSE_PARAMETERS))
            extra = ["depth=3"] if name == "neighbourhood" else []
            found = {
                pair[:count]: warm_milliseconds(database, query, [*pair[:count], *extra])
                for pair in PAIRS
            }
            slowest = max(found, key=found.get)
            print(f"Query {name}: at most {found[slowest]:.0f} ms {' '.join(slowest)}")


def check_for_edits() -> None:
    run = [*WSD, "run", SENTENCE]
    checked, offline = (
        median_timing([*run, *option], runs=9).seconds for option in ([], ["--offline"])
    )
    print(f"The check for edits adds {checked - offline:.2f} s")


def main(work: Path) -> None:
    print(machine())
    shutil.copytree(nltk_data.fetch(), work / "data")
    os.environ.pop("NEO4J_URI", None)
    os.environ["WSD_HOME"] = str(work)
    print(f"Embedded build: {timed([*WSD, 'load', '--embedded'])}")
    embedded = Store().open()
    print(f"Snapshot: {sum(p.stat().st_size for p in embedded.folder.iterdir()) / 1e6:.0f} MB")
    shutil.rmtree(work / "snapshot")
    timed([*WSD, "db", "start"])
    try:
        print(f"First load, with its export: {timed([*WSD, 'load'])}")
        print(f"Export: {timed([*WSD, 'export'])}")
        print(f"The same bytes: {Store().open().stored.fingerprint == embedded.stored.fingerprint}")
        queries()
        check_for_edits()
    finally:
        timed([*WSD, "db", "stop"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
