"""How a ranker does on ALL beyond F1: calibration, supersenses, rarer senses, and plain text.

ALL is test data: choose nothing by it. Give `semeval2007` to see the development set instead.

Usage: python benchmarks/detail.py distilled|fusion|neural[:ENCODER] [SET]
"""

import sys
from itertools import groupby

import numpy as np
from common import tagged_set

import wsd
from wsd.evaluation import calibration_error

THRESHOLDS = (0, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


def words_by_id(disambiguate: wsd.Disambiguator, sentences: list) -> dict[str, wsd.Word]:
    return {w.token.id: w for result in disambiguate.stream(sentences) for w in result.words}


def as_plain_text(
    disambiguate: wsd.Disambiguator, sentences: list, gold: dict
) -> tuple[float, float]:
    """Each document is its tokens joined by spaces. Returns the shares right and aligned."""
    right = aligned = 0
    for _, document in groupby(sentences, lambda sentence: sentence.doc):
        members = list(document)
        found = {(w.start, w.end): w.sense for w in disambiguate(" ".join(s.text for s in members))}
        for token in (token for sentence in members for token in sentence.tokens if token.id):
            sense = found.get((token.start, token.end))
            aligned += sense is not None
            right += sense is not None and sense.key in gold[token.id]
    return right / len(gold), aligned / len(gold)


def main(method: str, name: str = "ALL") -> None:
    method, _, encoder = method.partition(":")
    disambiguate = wsd.load(method, encoder=encoder or None)
    sentences, gold = tagged_set(name)
    words, first_words = (
        words_by_id(d, sentences) for d in (disambiguate, wsd.load("first-sense"))
    )
    ours, firsts = ({name: x[name].sense for name in gold} for x in (words, first_words))
    scores = np.array([ours[name].score for name in gold])
    is_right, is_first = (
        np.array([x[name].key in gold[name] for name in gold]) for x in (ours, firsts)
    )
    lexicon = disambiguate.lexicon
    keys = lexicon.parts["lexicon.senses"]["key"].to_pylist()
    seen = {
        key
        for key, n in zip(
            keys, lexicon.sense_counts + lexicon.parts["fusion.tags"][: len(keys)], strict=True
        )
        if n
    }
    is_unseen = np.array([seen.isdisjoint(gold[name]) for name in gold])

    print(f"Tagged text: {is_right.mean():.1%}")
    print(
        "Plain text: {:.1%}; spans found: {:.1%}".format(
            *as_plain_text(disambiguate, sentences, gold)
        )
    )
    print(f"Expected calibration error: {calibration_error(scores, is_right):.3f}")
    for title, chosen in (
        ("not the first", ~is_first),
        ("not the first, and never seen", ~is_first & is_unseen),
    ):
        print(
            f"Recall where the gold sense is {title} (n = {chosen.sum()}): "
            f"{is_right[chosen].mean():.1%}"
        )
    kinds = {name: {lexicon.lexname(lexicon.synset(key)) for key in gold[name]} for name in gold}
    sums = np.array([words[name].supersense_score for name in gold])
    is_right_kind = np.array([words[name].supersense in kinds[name] for name in gold])
    print("| --min-score | Coverage | Accuracy | Supersense: coverage | Accuracy |")
    for threshold in THRESHOLDS:
        cells = (
            f"{(x >= threshold).mean():.1%} | {right[x >= threshold].mean():.1%}"
            for x, right in ((scores, is_right), (sums, is_right_kind))
        )
        print(f"| {threshold} | {' | '.join(cells)} |")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:3])
