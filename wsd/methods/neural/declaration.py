"""What `neural` says of itself."""

from collections.abc import Iterator
from pathlib import Path

from wsd.methods.declaration import Method
from wsd.methods.fusion.declaration import RankedDeclaration
from wsd.methods.neural.cache import VectorCache, described_caches
from wsd.methods.neural.options import NeuralOptions
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.parts import Parts


class NeuralDeclaration(RankedDeclaration[NeuralOptions]):
    name, options, is_threaded = "neural", NeuralOptions, True

    def create(self, lexicon: Lexicon, options: NeuralOptions, home: Path) -> Method:
        vectors = VectorCache.chosen(home, options.encoder).open(lexicon.parts)
        from wsd.methods.neural.method import Neural

        return Neural(lexicon, options, vectors)

    def fingerprints(self, parts: Parts, options: NeuralOptions, home: Path) -> dict[str, str]:
        vectors = VectorCache.chosen(home, options.encoder).open(parts)
        own = {"$WSD_HOME/vectors and their encoder": vectors.fingerprint}
        return super().fingerprints(parts, options, home) | own

    def taught(self, options: NeuralOptions, home: Path) -> Iterator[str]:
        encoder = VectorCache.chosen(home, options.encoder).encoder
        yield f"the sense vectors, which are those of {encoder}"

    def facts(self, parts: Parts, home: Path) -> Iterator[tuple[str, str]]:
        return described_caches(home)
