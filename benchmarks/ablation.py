"""Refit a ranker without each kind of evidence, and score it on a fold that it has not seen.

That covers the fitted weights, so it leaves out the set one for dictionary order.

Usage: python benchmarks/ablation.py fusion    (with the default snapshot built)
       python benchmarks/ablation.py neural    (after `wsd load --encoder default`)
"""

import sys

from common import all_words

from wsd.methods.fusion.evidence import FEATURES
from wsd.methods.fusion.overlap import WIDTHS
from wsd.methods.fusion.ranker import DISCOURSE
from wsd.snapshot.store import Store
from wsd_loader.train import fusion
from wsd_loader.train.examples import outcomes
from wsd_loader.train.fitting import fit, scores_of
from wsd_loader.train.material import Material
from wsd_loader.train.rankers import measured, measured_folds, pooled

ENCODER_ABLATIONS = {
    "Without the encoder": ("encoder",),
    "Without the definition": ("definition", "blend"),
    "Without the uses": ("uses", "nearest use", "blend"),
    "Without the neighbours": ("neighbours", "blend"),
}


def print_row(title: str, scores: list, tests: list) -> None:
    cells = [f"{100 * outcomes(*pair).mean():.1f}" for pair in zip(scores, tests, strict=True)]
    print("|", " | ".join([title, *cells]), "|", flush=True)


def of_fusion(material: Material) -> None:
    measure = fusion.measurer(material.lexicon, None)
    development = measured(material.lexicon, measure, *material.development[1:])
    held, *others = measured_folds(material, fusion.measurer)
    training, tests = pooled(others), [*held, development]
    print("| Evidence | SemCor | SemCor, lone sentences | semeval2007 |\n|---|---|---|---|")
    print_row("Frequency alone", [test.values[:, 0] for test in tests], tests)
    kinds = dict.fromkeys(name.partition(":")[0] for name in FEATURES)
    for without in ["", *kinds, DISCOURSE, *WIDTHS]:
        ranker = fit(training, FEATURES, (without,))
        scores = [scores_of(ranker, test) for test in tests]
        print_row(f"Without {without}" if without else "All", scores, tests)


def of_neural(material: Material) -> None:
    from wsd_loader.train import neural

    held, *others = measured_folds(material, neural.NeuralMeasurer(material), neural.ENOUGH)
    print("| Evidence | SemCor | SemCor, lone sentences |\n|---|---|---|")
    for title, without in {"All": (), **ENCODER_ABLATIONS}.items():
        ranker = fit(pooled(others), neural.FEATURES, without, rarity=neural.RARITY)
        print_row(title, [scores_of(ranker, test) for test in held], held)


if __name__ == "__main__":
    tables, store = {"fusion": of_fusion, "neural": of_neural}, Store()
    if len(sys.argv) != 2 or sys.argv[1] not in tables:
        sys.exit(__doc__)
    tables[sys.argv[1]](Material(store.open().parts, store.home, (), all_words("semeval2007")[0]))
