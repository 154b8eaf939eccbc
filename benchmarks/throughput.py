"""The speed and memory of `distilled` and `fusion` on large inputs, as whole processes.

The text is SemCor's, repeated as often as needed.

Usage: python benchmarks/throughput.py [TOKENS]
"""

import json
import statistics
import sys
import tempfile
import time
from itertools import cycle, groupby, islice
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from common import SENTENCE, WSD, machine, median_timing, timed

import wsd
from wsd_loader.sources import nltk_data
from wsd_loader.sources.corpora.semcor import is_fully_tagged, read_semcor

MILLION = 1_000_000
METHODS = ("distilled", "fusion")


def documents(tokens: int) -> list[list]:
    sentences = (
        s for s in read_semcor(nltk_data.fetch() / nltk_data.SEMCOR.path) if is_fully_tagged(s.doc)
    )
    docs = [[s.words for s in members] for _, members in groupby(sentences, lambda s: s.doc)]
    mean = sum(len(words) for doc in docs for words in doc) / len(docs)
    return list(islice(cycle(docs), round(tokens / mean)))


def write_tagged(path: Path, docs: list[list]) -> int:
    """All-words XML. Returns the number of targets."""
    targets = 0
    with path.open("w") as file:
        file.write("<corpus>\n")
        for number, doc in enumerate(docs):
            file.write(f'<text id="d{number}">\n')
            for words in doc:
                file.write("<sentence>\n")
                for word in words:
                    targets += bool(word.senses)
                    tag, name = ("instance", f' id="t{targets}"') if word.senses else ("wf", "")
                    lemma, pos = quoteattr(word.lemma or word.text), quoteattr(word.pos or ".")
                    file.write(
                        f"<{tag}{name} lemma={lemma} pos={pos}>{escape(word.text)}</{tag}>\n"
                    )
                file.write("</sentence>\n")
            file.write("</text>\n")
        file.write("</corpus>\n")
    return targets


def plain(doc: list) -> str:
    return " ".join(word.text.replace("_", " ") for words in doc for word in words)


def write_records(path: Path, docs: list[list]) -> int:
    """JSON Lines. Returns the number of tokens."""
    path.write_text(
        "".join(json.dumps({"id": n, "text": plain(doc)}) + "\n" for n, doc in enumerate(docs))
    )
    return sum(len(plain(doc).split()) for doc in docs)


def one_sentence(method: str) -> None:
    timing = median_timing([*WSD, "run", "--method", method, SENTENCE], runs=5)
    disambiguate, times = wsd.load(method), []
    for _ in range(200):
        started = time.perf_counter()
        assert disambiguate(SENTENCE).words[0].senses
        times.append(time.perf_counter() - started)
    print(f"{method}, one sentence: {timing}; warm, {1000 * statistics.median(times):.1f} ms")


def main(work: Path, size: int = MILLION) -> None:
    docs = documents(size)
    targets = write_tagged(work / "tagged.xml", docs)
    tokens = write_records(work / "docs.jsonl", docs)
    (work / "one.txt").write_text(" ".join(map(plain, docs)))
    for method in METHODS:
        one_sentence(method)
        run = [*WSD, "run", "--method", method, "--format", "key", "-i"]
        timing = timed([*run, work / "tagged.xml"])
        print(f"{method}, tagged: {timing}, {targets / timing.seconds:,.0f} targets/s")
        for name in ("docs.jsonl", "one.txt"):
            timing = timed([*run, work / name])
            print(f"{method}, raw {name}: {timing}, {tokens / timing.seconds:,.0f} tokens/s")


if __name__ == "__main__":
    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), *map(int, sys.argv[1:]))
