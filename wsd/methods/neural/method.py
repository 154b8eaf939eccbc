"""`fusion`, with a large text encoder as one more kind of evidence."""

from typing import TYPE_CHECKING

from wsd.core import settings
from wsd.core.arrays import Floats
from wsd.core.progress import warn
from wsd.methods.batch import Batch
from wsd.methods.breakdown import Breakdown
from wsd.methods.distilled.encoder import SmallEncoder
from wsd.methods.distilled.model import has_encoder, open_encoder_parts
from wsd.methods.distilled.tagging import EncoderTagger
from wsd.methods.fusion.evidence import Evidence
from wsd.methods.fusion.method import Fusion
from wsd.methods.fusion.ranker import Ranker
from wsd.methods.neural.evidence import EncoderEvidence
from wsd.methods.neural.features import FEATURES, RANKER
from wsd.methods.neural.model import load_command
from wsd.methods.neural.opening import encoder_of
from wsd.methods.neural.options import NeuralOptions
from wsd.methods.neural.senses import SenseVectors
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.parts import Parts

if TYPE_CHECKING:
    from wsd.text.labels import Judge

_MANY_ENTRIES = 1000


class Neural(Fusion):
    def __init__(self, lexicon: Lexicon, options: NeuralOptions, vectors: Parts) -> None:
        self.evidence, self._model, self._parts = Evidence(lexicon), options.model, lexicon.parts
        self.ranker = Ranker.read(options.model, RANKER, FEATURES)
        self._threads = options.jobs or settings.usable_cores()
        encoder = encoder_of(vectors, self._threads)
        senses = SenseVectors(lexicon, vectors, encoder)
        if senses.changed_entries > _MANY_ENTRIES:
            warn(
                f"{senses.changed_entries:,} synsets are newer than the sense vectors, which slows "
                f"each run; update those with {load_command(encoder.name)}"
            )
        self.encoder_evidence = EncoderEvidence(lexicon, senses, encoder)

    def tagger(self) -> "Judge":
        """Raw text is read as by the snapshot's default method."""
        if not has_encoder(self._parts, self._model):
            return super().tagger()
        small = SmallEncoder(open_encoder_parts(self._parts, self._model), self._threads)
        return EncoderTagger(small, self._model)

    def within_readings(self, batch: Batch, is_itemised: bool) -> dict[str, Floats]:
        features = self.encoder_evidence.added_to(self.evidence.measure(batch), batch)
        return self.ranker.contributions(batch, features, is_itemised)

    def breakdown(self, batch: Batch, target: int, scores: Floats) -> Breakdown:
        parts = super().breakdown(batch, target, scores)
        if not parts.evidence["encoder"].any():
            return parts
        return parts._replace(compared=self.encoder_evidence.described(batch, target))
