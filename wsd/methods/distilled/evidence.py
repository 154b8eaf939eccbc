"""Compare each target's vector with those of its candidates."""

import numpy as np

from wsd.core.arrays import Floats, offsets_of
from wsd.core.threads import TASK_TOKENS, map_in_threads
from wsd.core.tokens import Sentence
from wsd.methods.batch import Batch
from wsd.methods.distilled.encoder import SmallEncoder
from wsd.methods.distilled.outputs import VECTOR
from wsd.methods.distilled.senses import SenseVectors
from wsd.methods.fusion import evidence as fusion
from wsd.methods.fusion.lessons import Lessons, near_use
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.schema import EncoderParts
from wsd.text.typography import plainly_typed

LIKENESS = "encoder: likeness"
FEATURES = (*fusion.FEATURES, LIKENESS)


def _unread(sentence: Sentence) -> int:
    """Its tokens, unless it has their vectors. A caller may have changed them since."""
    is_read = sentence.vectors is not None and len(sentence.vectors) == len(sentence.tokens)
    return 0 if is_read else len(sentence.tokens)


class EncoderEvidence:
    def __init__(self, lexicon: Lexicon, model: EncoderParts, encoder: SmallEncoder) -> None:
        self._encoder, self.senses = encoder, SenseVectors(lexicon, model, encoder)
        self._lessons = Lessons(lexicon) if lexicon.lessons else None

    def added_to(self, features: fusion.Features, batch: Batch) -> fusion.Features:
        is_read = batch.worth_reading()[batch.slot_targets]
        has_rival = np.bincount(batch.slot_readings)[batch.slot_readings] > 1
        slots = np.flatnonzero(is_read & has_rival)
        likeness, nearness = np.zeros((2, len(is_read)), np.float32)
        if len(slots):
            tokens = batch.targets[batch.slot_targets[slots]]
            numbers, owners = np.unique(batch.token_sentences[tokens], return_inverse=True)
            sentences = [batch.sentences[number] for number in numbers.tolist()]
            threads = self._encoder.threads
            read = list(map_in_threads(self._vectors, sentences, threads, _unread, TASK_TOKENS))
            shifts = offsets_of(list(map(len, read)))[:-1] - batch.sentence_offsets[numbers]
            rows = tokens + shifts[owners]
            compared = np.vstack(read), rows, batch.slot_synsets[slots]
            likeness[slots] = self.senses.likeness(*compared)
            if self._lessons:
                nearness[slots] = self.senses.nearness(*compared, self._lessons.use_offsets)
        if self._lessons:
            own = self._lessons.measure(batch, features.counts, {"likeness": likeness})
            features = features._replace(taught=features.taught | own | near_use(nearness))
        # To the encoder, function words are context too.
        return features._replace(
            values=np.vstack([features.values, likeness]),
            has_context=features.has_context | is_read,
        )

    def _vectors(self, sentence: Sentence) -> Floats:
        """Raw text has them from when it was tagged. An expression's lies between its two ends'."""
        if sentence.vectors is not None and not _unread(sentence):
            return sentence.vectors
        words = [
            (token.text or token.lemma or "").replace("_", " ").split() or ["_"]
            for token in sentence.tokens
        ]
        found = self._encoder.read([plainly_typed(word) for token in words for word in token])
        ends = offsets_of(list(map(len, words)))
        return np.asarray((found[ends[:-1] + 1, VECTOR] + found[ends[1:], VECTOR]) / 2)
