"""Gather the known uses of each synset: the corpora's tags, and the synset's own examples."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wsd.core.arrays import Ints
from wsd.core.tokens import Token
from wsd.methods.neural.texts import Marked, marked_sentence, marked_stretches
from wsd.snapshot.lexicon import Lexicon
from wsd.text.entries import find_lemma
from wsd.text.inventory import Inventory
from wsd_loader.sources.corpora.columns import Corpus


class Uses(NamedTuple):
    """A use is one span of one of the texts."""

    texts: list[Marked]
    synsets: Ints
    rivals: list[list[int]]
    """For each use, all the synsets that its word can have."""


def gather_uses(lexicon: Lexicon, corpora: Sequence[Corpus]) -> Uses:
    texts: list[Marked] = []
    words: list[Token] = []
    synsets: list[int] = []
    for corpus in corpora:
        texts += marked_stretches(zip(corpus.starts_document, _sentences(corpus), strict=True))
        words += [corpus.types[kind] for kind in corpus.token_types[corpus.tag_tokens]]
        synsets += corpus.tag_synsets.tolist()
    for text, word, synset in _examples(lexicon):
        texts.append(text)
        words.append(word)
        synsets.append(synset)
    rivals = [entry.synsets for entry in Inventory(lexicon).entries(words)]
    return Uses(texts, np.array(synsets, np.int64), rivals)


def _sentences(corpus: Corpus) -> Iterator[Marked]:
    offsets = corpus.sentence_offsets
    tags = np.split(corpus.tag_tokens, np.searchsorted(corpus.tag_tokens, offsets[1:-1]))
    for (start, end), tagged in zip(pairwise(offsets), tags, strict=False):
        words = [corpus.types[kind].text for kind in corpus.token_types[start:end]]
        yield marked_sentence(words, (tagged - start).tolist())


def _examples(lexicon: Lexicon) -> Iterator[tuple[Marked, Token, int]]:
    """A run reads those of the user's synsets, with their taught uses."""
    table = lexicon.parts["graph.synsets"][: lexicon.first_own_synset]
    columns = table.select(["lemmas", "pos", "examples"]).to_pydict().values()
    for synset, (lemmas, pos, examples) in enumerate(zip(*columns, strict=True)):
        for example in examples or ():
            text = f" {example}"
            if found := find_lemma(lexicon, text, lemmas or [], pos):
                yield Marked(text, (found[1],)), Token(found[0], found[0], pos), synset
