"""Word-sense disambiguation on a WordNet graph.

>>> import wsd
>>> d = wsd.load()
>>> words = d("Our fleet comprises coaches from 35 to 58 seats.").words
>>> [word.sense.key for word in words if word.sense][2]
'coach%1:06:02::'
"""

import os
from collections.abc import Sequence

from wsd.core.errors import (
    DatabaseError,
    EncoderError,
    InputError,
    SnapshotError,
    SourceError,
    WsdError,
)
from wsd.core.progress import set_progress
from wsd.core.tokens import Sentence, Token
from wsd.disambiguator import Disambiguator
from wsd.methods.options import Options
from wsd.results.sense import Sense
from wsd.results.words import Document, SentenceResult, Word
from wsd.snapshot.store import Store

__all__ = [
    "DatabaseError",
    "Disambiguator",
    "Document",
    "EncoderError",
    "InputError",
    "Options",
    "Sense",
    "Sentence",
    "SentenceResult",
    "SnapshotError",
    "SourceError",
    "Token",
    "Word",
    "WsdError",
    "load",
    "set_progress",
]


def load(
    method: str | None = None,
    *,
    home: str | os.PathLike[str] | None = None,
    preset: str | None = None,
    lang: str = "en",
    spacy_model: str | None = None,
    jobs: int | None = None,
    min_score: float = 0,
    **options: float | str | os.PathLike[str] | Sequence[str] | None,
) -> Disambiguator:
    """Open the snapshot that `wsd run` or `wsd load` has built. Nothing is fetched or built.

    Args:
        method: A name that `wsd run --method` takes. By default, the method whose options are
            given, or else the best default that fits the snapshot.
        home: The folder that holds the snapshot; by default `WSD_HOME`.
        preset: `paper`, for the published settings of the walks and of `lesk`.
        lang: The language of the texts, which the snapshot must hold.
        spacy_model: Reads raw text that is not English, in place of our own reader.
        jobs: The cores to use; all by default.
        min_score: A word whose best score is lower gets no sense.
        options: The method's own, such as `model` or `damping`. `Options.described()` has them
            all, and None leaves one at its default.

    Raises:
        InputError: An option is unknown, out of range, or not one of this method.
        SnapshotError: The snapshot is missing or damaged.
    """
    common = {"lang": lang, "spacy_model": spacy_model, "jobs": jobs, "min_score": min_score}
    chosen = Options.of(preset, method=method, **common, **options)
    store = Store(home)
    return Disambiguator(store.open().parts, chosen, store.home)
