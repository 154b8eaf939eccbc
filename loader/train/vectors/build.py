"""From a snapshot, its corpora and an encoder to the parts of the vector cache."""

from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from filelock import FileLock, Timeout
from scipy import sparse

from wsd.core.arrays import Bools, Ints, offsets_of, owners_of
from wsd.core.errors import EncoderError
from wsd.core.ids import ENGLISH
from wsd.core.progress import step
from wsd.methods.neural.cache import VectorCache
from wsd.methods.neural.declaration import NeuralDeclaration
from wsd.methods.neural.encoder import Encoder
from wsd.methods.neural.projection import entry_vectors, unit
from wsd.methods.neural.texts import Marked, excerpts, marked_entries
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.schema import GraphParts, LexiconParts
from wsd.snapshot.store import Snapshot
from wsd.text.entries import entries_of
from wsd_loader.sources import nltk_data
from wsd_loader.sources.corpora.catalogue import read_corpora
from wsd_loader.sources.corpora.columns import Corpus
from wsd_loader.sources.recipe import Recipe
from wsd_loader.train.vectors.encoded import Encoded
from wsd_loader.train.vectors.training import EPOCHS, learn_projection
from wsd_loader.train.vectors.uses import Uses, gather_uses

# Of each synset, for finding the nearest. All of them count in its centroid.
MOST_USES = 200


def load_vectors(home: Path, snapshot: Snapshot, encoder: Encoder) -> None:
    lexicon, cache = Lexicon(snapshot.parts), VectorCache(home, encoder.name)
    if NeuralDeclaration().unsuited(lexicon):
        raise EncoderError("--encoder needs WordNet, and this snapshot has another graph")
    cache.folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(cache.folder / "lock", timeout=0):
            # The graph keeps no sentences, so its corpora are read again.
            recipe = Recipe.from_json(snapshot.parts["graph.recipe"])
            corpora = [corpus for corpus, _ in read_corpora(recipe, nltk_data.fetch(), lexicon)]
            encoded = Encoded(cache.encoded_folder, encoder)
            parts, texts = vector_parts(lexicon, corpora, encoded)
            cache.save({**encoder.model, **parts}, snapshot.parts, [x.name for x in corpora])
            encoded.keep_only(texts)
    except Timeout:
        raise EncoderError(f"another load is computing the vectors of {encoder.name}") from None


def vector_parts(
    lexicon: Lexicon, corpora: Sequence[Corpus], encoded: Encoded, epochs: int = EPOCHS
) -> tuple[dict[str, Any], list[Marked]]:
    """Also returns the texts that they are made of."""
    synsets = GraphParts.of(lexicon.parts).synsets
    with step("Gathering the senses' uses"):
        uses, entries = gather_uses(lexicon, corpora), entries_of(synsets)
        is_ambiguous = np.array([len(rivals) > 1 for rivals in uses.rivals], bool)
        wanted = _wanted_entries(lexicon, uses, is_ambiguous)
        texts = [*uses.texts, *marked_entries(entries.take(wanted).to_pylist())]
    size = len(uses.synsets)
    of_uses, of_entries = np.split(encoded.encode(texts), [size])
    of_entries, rows = entry_vectors(of_entries), np.zeros(len(synsets), np.int64)
    rows[wanted] = np.arange(len(wanted))
    rivals = [rows[rivals].tolist() for rivals in compress(uses.rivals, is_ambiguous)]
    choices = Uses([], rows[uses.synsets[is_ambiguous]], rivals)
    projection = learn_projection(choices, of_uses[is_ambiguous], of_entries, epochs)

    projected = projection.of_word.project(of_uses)
    definitions = np.zeros((len(synsets), projected.shape[1]), np.float16)
    definitions[wanted] = projection.of_entry.project(of_entries)
    members = sparse.csr_array(
        (np.ones(size, np.float32), (uses.synsets, np.arange(size))), (len(synsets), size)
    )
    counts = np.bincount(uses.synsets, minlength=len(synsets))
    kept = _evenly_chosen(uses.synsets, counts)
    shown = pa.array([excerpt for text in uses.texts for excerpt in excerpts(text)], pa.string())
    encoded_entries = pc.if_else(np.isin(np.arange(len(synsets)), wanted), entries, None)
    parts = {
        **projection.to_parts(),
        "synsets": pa.table({"id": synsets["id"], "entry": encoded_entries}),
        "definitions": definitions,
        "centroids": unit(members @ projected).astype(np.float16),
        "use_counts": counts,
        "use_offsets": offsets_of(counts.clip(max=MOST_USES)),
        "uses": projected[kept].astype(np.float16),
        "use_texts": pa.table({"text": shown.take(kept)}),
    }
    return parts, texts


def _wanted_entries(lexicon: Lexicon, uses: Uses, is_ambiguous: Bools) -> Ints:
    """The synsets that have a rival, and their hypernyms. The other half gained nothing."""
    stored = LexiconParts.of(lexicon.parts)
    first, end = stored.languages[ENGLISH]
    offsets = stored.sense_offsets[first : end + 1]
    sizes = np.diff(offsets)
    found = set(
        stored.sense_synsets[offsets[0] : offsets[-1]][np.repeat(sizes > 1, sizes)].tolist()
    )
    found.update(*map(lexicon.thesaurus.hypernyms, list(found)))
    found.update(uses.synsets[is_ambiguous].tolist(), *compress(uses.rivals, is_ambiguous))
    return np.array(sorted(found), np.int64)


def _evenly_chosen(synsets: Ints, counts: Ints) -> Ints:
    """In order of their synsets, up to `MOST_USES` uses of each."""
    sizes = counts.clip(max=MOST_USES)
    owners = owners_of(offsets_of(sizes))
    places = np.arange(len(owners)) - offsets_of(sizes)[owners]
    chosen = offsets_of(counts)[owners] + places * counts[owners] // sizes[owners]
    return np.asarray(np.argsort(synsets, kind="stable")[chosen])
