"""Train the ranker of `neural`. A fold also has sense vectors that lack its tags."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wsd.core.settings import usable_cores
from wsd.methods.fusion.evidence import Evidence
from wsd.methods.neural.cache import VectorCache
from wsd.methods.neural.evidence import EncoderEvidence
from wsd.methods.neural.features import FEATURES, RANKER
from wsd.methods.neural.opening import encoder_of
from wsd.methods.neural.senses import SenseVectors
from wsd.snapshot.lexicon import Lexicon
from wsd_loader.sources.corpora.columns import Corpus
from wsd_loader.train.material import Material
from wsd_loader.train.rankers import Measure, train_ranker
from wsd_loader.train.vectors.build import vector_parts
from wsd_loader.train.vectors.encoded import Encoded

# Three fifths of SemCor have this many instances. Each fold takes minutes.
ENOUGH = 75_000
# Text unlike SemCor has more rare senses. This much costs the development sets nothing.
RARITY = 0.2


def train(material: Material, folder: Path, encoder: str | None = None) -> dict[str, Any]:
    measurer = NeuralMeasurer(material, encoder)
    using = f"with {measurer.encoder.name}"
    return train_ranker(material, folder, RANKER, FEATURES, measurer, using, ENOUGH, RARITY)


class NeuralMeasurer:
    def __init__(self, material: Material, name: str | None = None) -> None:
        cache = VectorCache.chosen(material.home, name)
        self._stored = cache.open(material.parts)
        self.encoder = encoder_of(self._stored, usable_cores())
        self._encoded = Encoded(cache.encoded_folder, self.encoder)

    def __call__(self, lexicon: Lexicon, corpora: Sequence[Corpus] | None) -> Measure:
        encoded, graph = self._encoded, Evidence(lexicon)
        vectors = self._stored if corpora is None else vector_parts(lexicon, corpora, encoded)[0]
        own = EncoderEvidence(lexicon, SenseVectors(lexicon, vectors, self.encoder), encoded)
        return lambda batch: own.added_to(graph.measure(batch), batch)
