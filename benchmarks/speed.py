"""Time graph-wsd beside UKB, as whole processes on the same graph and the same contexts.

Usage: python benchmarks/speed.py FOLDER_WITH_ukb_wsd_AND_compile_kb
"""

import re
import sys
import tempfile
import time
from pathlib import Path

from common import SENTENCE, WSD, all_words, bench_data, machine, median_timing, timed
from nltk.wsd import lesk

import wsd
from wsd.core.ids import pos_of_tag
from wsd.formats.keys import read_keys
from wsd.formats.readers import read_sentences


def repeated_xml(path: Path, times: int) -> Path:
    head, body, tail = re.split(r"(?s)(<text .*</text>)", all_words("ALL")[0].read_text())
    path.write_text(
        head + "\n".join(body.replace(' id="', f' id="{n}') for n in range(times)) + tail
    )
    return path


def beside_ukb(ukb: Path, work: Path) -> float:
    """Returns UKB's targets per second."""
    contexts = bench_data() / "reference/ukb/ALL.contexts.txt"
    timed([*WSD, "export", "--ukb", work])
    timed([ukb / "compile_kb", "-o", work / "graph.bin", work / "graph.txt"])
    # UKB is left in its faster mode, which ignores the weights that we apply.
    knowledge = ["-K", work / "graph.bin", "-D", work / "dict.txt"]
    theirs = timed([ukb / "ukb_wsd", "--ppr_w2w", *knowledge, contexts], work / "ukb.out")
    print(f"UKB ppr_w2w on ALL: {theirs}")
    run = [*WSD, "run", "-i", contexts, "--method", "ppr-w2w", "--format", "ukb"]
    for cores in (2, 1):
        ours = median_timing(run, cores=cores)
        print(f"ppr-w2w on ALL, {cores} cores: {ours}, {theirs.seconds / ours.seconds:.0f}x UKB")
    lines = (work / "ukb.out").read_text().splitlines()
    return sum(not line.startswith("!!") for line in lines) / theirs.seconds


def nltk_lesk() -> str:
    """Given the gold lemma and part of speech, as we are."""
    first, (data, key) = wsd.load("first-sense"), all_words("ALL")
    first("bank").words[0].sense.to_nltk()  # Loads NLTK's WordNet, before the clock starts.
    gold, sentences = read_keys(key), list(read_sentences(data, first.analyse))
    started = time.perf_counter()
    found = {
        token.id: lesk([t.text for t in sentence.tokens], token.lemma, pos_of_tag(token.pos))
        for sentence in sentences
        for token in sentence.tokens
        if token.id
    }
    rate = len(found) / (time.perf_counter() - started)
    answers = {name: synset for name, synset in found.items() if synset}
    right = sum(
        any(x.key() in gold[name] for x in synset.lemmas()) for name, synset in answers.items()
    )
    return f"F1 {200 * right / (len(answers) + len(gold)):.1f}, {rate:,.0f} targets/s"


def main(ukb: Path, work: Path) -> None:
    print(machine())
    walk = [*WSD, "run", "--method", "ppr-w2w"]
    timed([*walk, SENTENCE])  # Builds the snapshot and compiles the kernels, if need be.
    print(f"UKB: {beside_ukb(ukb, work):.1f} targets/s")
    print(f"nltk.wsd.lesk on ALL, in this process: {nltk_lesk()}")
    print(f"ppr-w2w, one sentence, new process: {median_timing([*walk, SENTENCE])}")
    for times in (1, 10):
        data = repeated_xml(work / "repeated.xml", times)
        print(f"ppr-w2w, ALL's XML {times} times: {timed([*walk, '-i', data, '--format', 'key'])}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
