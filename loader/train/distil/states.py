"""What `neural`'s frozen encoder makes of every word of the lessons. This is the slow part."""

from pathlib import Path

import numpy as np

from wsd.core.arrays import Floats, Ints, ranges
from wsd.core.progress import step
from wsd.methods.neural.encoder import Encoder
from wsd.methods.neural.texts import marked_sentence
from wsd_loader.train.distil.lessons import Lessons

_SENTENCES_AT_ONCE = 1500


def word_states(lessons: Lessons, encoder: Encoder, work: Path) -> Floats:
    """By word and dimension, in a file. It goes on where an earlier try stopped."""
    path, shape = work / "states.f16", (len(lessons.words), encoder.width)
    states = np.memmap(path, np.float16, "r+" if path.exists() else "w+", shape=shape)
    groups = by_length(lessons)
    with step("Encoding with neural", len(groups)) as advance:
        for number in np.random.default_rng(0).permutation(len(groups)):
            if not (done := work / f"states-{number}.done").exists():
                encode_into(states, lessons, encoder, groups[number])
                states.flush()
                done.touch()
            advance(1)
    return states


def by_length(lessons: Lessons) -> list[Ints]:
    order = np.argsort(np.diff(lessons.offsets), kind="stable")
    return np.array_split(order, len(order) // _SENTENCES_AT_ONCE + 1)


def encode_into(states: Floats, lessons: Lessons, encoder: Encoder, sentences: Ints) -> None:
    starts, sizes = lessons.offsets[sentences], np.diff(lessons.offsets)[sentences]
    texts = [
        marked_sentence([lessons.spellings[t] for t in lessons.words[a : a + n]], range(n))
        for a, n in zip(starts, sizes, strict=True)
    ]
    states[ranges(starts, sizes)] = encoder.encode(texts)
