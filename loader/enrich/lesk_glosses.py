"""The Lesk dictionary of Vial et al. (2016): extended glosses, and expansions from corpora."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
from scipy import sparse

from wsd.core.arrays import Ints, offsets_of, owners_of
from wsd.core.graph import LexicalGraph, as_lists, positions_in, with_column
from wsd.methods.lesk.options import LONGEST_EXPANSION
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.schema import LexiconParts
from wsd.text.stems import stems_of
from wsd.text.stop_words import STOP_WORDS
from wsd_loader.sources.corpora.columns import Corpus


def with_lesk_glosses(graph: LexicalGraph) -> LexicalGraph:
    """The stems of each synset's definition, and of those one link away. Call it while the graph
    has only its wordnets' own relations."""
    vocabulary, own = _stem_matrix(graph.synsets["definition"].to_pylist())
    links, ids = graph.links, graph.synsets["id"]
    starts, ends = (positions_in(links[side], ids) for side in ("start", "end"))
    linked = _counts(np.r_[starts, ends], np.r_[ends, starts], (len(ids), len(ids)))
    glosses = sparse.csr_array(own + linked @ own).sorted_indices()
    column = as_lists(glosses.indptr, vocabulary.take(glosses.indices))
    return replace(graph, synsets=with_column(graph.synsets, "lesk_gloss", column))


def with_expansions(
    graph: LexicalGraph, corpora: Sequence[Corpus], lexicon: Lexicon
) -> LexicalGraph:
    """For each synset, the most frequent stems of the sentences that have it as a tag.

    The paper expands senses, not synsets. So a sense may use only as many of its synset's stems as
    its own sentences have: a rare sense must not grow on the sentences of a common synonym.
    """
    vocabulary, stems = _stem_matrix(token.text for corpus in corpora for token in corpus.types)
    size = len(graph.synsets)
    counts = sparse.csr_array((size, len(vocabulary)), dtype=np.int64)
    by_sense = sparse.csr_array((len(graph.senses), len(vocabulary)), dtype=np.int64)
    first_type = 0
    for corpus in corpora:
        sentences, types = len(corpus.sentence_offsets) - 1, corpus.token_types + first_type
        words = _counts(corpus.token_sentences, types, (sentences, stems.shape[0])) @ stems
        tagged_in, is_listed = corpus.token_sentences[corpus.tag_tokens], corpus.tag_senses >= 0
        counts += _counts(corpus.tag_synsets, tagged_in, (size, sentences)).sign() @ words
        rows = LexiconParts.of(lexicon.parts).sense_rows[corpus.tag_senses[is_listed]]
        by_sense += _counts(rows, tagged_in[is_listed], (len(graph.senses), sentences)) @ words
        first_type += len(corpus.types)
    is_plain = (
        np.diff(counts.indptr)[positions_in(graph.senses["synset"], graph.synsets["id"])] == 0
    )
    lengths = pa.array(
        np.diff(by_sense.indptr).clip(max=LONGEST_EXPANSION), pa.int32(), mask=is_plain
    )
    graph = replace(graph, senses=with_column(graph.senses, "expansion_length", lengths))

    synsets = owners_of(counts.indptr)
    # Of equal counts, the stem that is more common elsewhere is likelier to come again.
    order = np.lexsort((counts.indices, -counts.sum(axis=0)[counts.indices], -counts.data, synsets))
    kept = order[np.arange(len(order)) - counts.indptr[synsets] < LONGEST_EXPANSION]
    offsets = offsets_of(np.bincount(synsets[kept], minlength=size))
    table = with_column(
        graph.synsets, "expansion", as_lists(offsets, vocabulary.take(counts.indices[kept]))
    )
    numbers = pa.array(counts.data[kept], pa.int32())
    return replace(
        graph, synsets=with_column(table, "expansion_counts", as_lists(offsets, numbers))
    )


def _stem_matrix(texts: Iterable[str]) -> tuple[pa.Array, sparse.csr_array]:
    """The stems in alphabetical order, and how often each text has each."""
    rows = [stems_of(text, STOP_WORDS) for text in texts]
    vocabulary = {stem: i for i, stem in enumerate(sorted({stem for row in rows for stem in row}))}
    columns = np.array([vocabulary[stem] for row in rows for stem in row], np.int64)
    owners = np.repeat(np.arange(len(rows)), list(map(len, rows)))
    return pa.array(vocabulary, pa.string()), _counts(owners, columns, (len(rows), len(vocabulary)))


def _counts(rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), np.int64), (rows, columns)), shape)
