"""Train the ranker of `fusion`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wsd.methods.fusion.evidence import FEATURES, Evidence
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.schema import GraphParts
from wsd_loader.sources.corpora.columns import Corpus
from wsd_loader.train.material import Material
from wsd_loader.train.rankers import Measure, listed, train_ranker

RANKER = "fusion"


def train(material: Material, folder: Path) -> dict[str, Any]:
    sources = listed([source["name"] for source in GraphParts.of(material.parts).sources])
    return train_ranker(material, folder, RANKER, FEATURES, measurer, f"over the sources {sources}")


def measurer(lexicon: Lexicon, corpora: Sequence[Corpus] | None) -> Measure:
    return Evidence(lexicon).measure
