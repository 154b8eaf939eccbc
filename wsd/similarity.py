"""The relatedness of two senses, words or texts."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wsd.core.arrays import Floats, Ints, offsets_of, owners_of
from wsd.core.errors import InputError
from wsd.core.ids import SENSE_NAME
from wsd.core.tokens import Sentence, Token
from wsd.methods.batch import Batch
from wsd.methods.lesk.method import dictionary_of
from wsd.methods.options import Options
from wsd.methods.walk.method import walk_of
from wsd.methods.walk.solver import Restarts, solve
from wsd.results.words import Document
from wsd.text.inventory import Inventory

MEASURES = ("walk", "lesk")


class _Meaning(NamedTuple):
    synsets: Ints
    weights: Floats


def similarity(
    inventory: Inventory,
    options: Options,
    read: Callable[[str], Document],
    a: str,
    b: str,
    measure: str,
) -> float:
    """A cosine from 0 to 1: of Personalized PageRank vectors, or of Lesk dictionaries."""
    if measure not in MEASURES:
        raise InputError(f"the measure must be one of {', '.join(MEASURES)}, not '{measure}'")
    meanings = [_meaning(inventory, read, text) for text in (a, b)]
    synsets, weights = (np.concatenate(column) for column in zip(*meanings, strict=True))
    offsets = offsets_of([len(meaning.synsets) for meaning in meanings])
    lexicon = inventory.lexicon
    if measure == "walk":
        walk, everywhere = walk_of(lexicon, options), np.arange(lexicon.synset_count)
        (ranks,) = solve(walk, Restarts(offsets, synsets, weights), everywhere)
        # Square roots, or each vector's own synsets would outweigh all that the two share.
        vectors = np.sqrt(ranks.T / walk.matrix.degrees.clip(1))
    else:
        stem_offsets, stems = dictionary_of(lexicon, options).stems(synsets)
        owners = owners_of(stem_offsets)
        vectors = np.zeros((2, stems.max(initial=0) + 1))
        np.add.at(vectors, (owners_of(offsets)[owners], stems), weights[owners])
    first, second = vectors.astype(np.float64)
    lengths = np.linalg.norm(first) * np.linalg.norm(second)
    return round(float(first @ second / lengths), 6) if lengths else 0.0


def _meaning(inventory: Inventory, read: Callable[[str], Document], text: str) -> _Meaning:
    """A sense is itself, a word its senses by frequency, and a text its words' best senses."""
    lexicon, text = inventory.lexicon, text.strip()
    if lexicon.find_synset(text) is not None or SENSE_NAME.fullmatch(text):
        return _Meaning(np.array([lexicon.synset(text)]), np.ones(1))
    word = Batch([[Sentence("", 0, [Token(text)])]], inventory)
    if word.terms:
        return _Meaning(word.candidate_synsets, word.sense_shares())
    synsets = [lexicon.synset(word.sense.synset) for word in read(text) if word.sense]
    if not synsets:
        raise InputError(f"no word of '{text:.60}' is in the lexicon")
    return _Meaning(np.array(synsets), np.full(len(synsets), 1 / len(synsets)))
