"""A resolved corpus in columns, which take a few bytes for each token."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wsd.core.arrays import Bools, Ints, owners_of
from wsd.core.tokens import Token
from wsd.snapshot.lexicon import Lexicon
from wsd.text.inventory import NO_SENSE, Inventory
from wsd_loader.sources.corpora.tagged import TaggedSentence


@dataclass(frozen=True)
class Corpus:
    name: str
    types: list[Token]
    """Each distinct text, lemma and tag."""
    token_types: Ints
    sentence_offsets: Ints
    starts_document: Bools
    """By sentence."""
    tag_tokens: Ints
    """In order; a token with two senses is here twice."""
    tag_synsets: Ints
    tag_senses: Ints
    """-1 where the lexicon does not list the synset under the token's lemma."""

    @classmethod
    def of(cls, name: str, sentences: Iterable[TaggedSentence], lexicon: Lexicon) -> "Corpus":
        types: dict[tuple[str, str | None, str | None], int] = {}
        tokens, offsets, tagged, synsets = array("q"), array("q", [0]), array("q"), array("q")
        is_first, last_doc = [], None
        for doc, words in sentences:
            is_first.append(doc != last_doc)
            last_doc = doc
            for word in words:
                for sense in word.senses:
                    tagged.append(len(tokens))
                    synsets.append(lexicon.synset(sense))
                tokens.append(types.setdefault(word[:3], len(types)))
            offsets.append(len(tokens))
        distinct = [Token(*fields) for fields in types]
        listed = [
            dict(zip(e.synsets, e.senses, strict=True))
            for e in Inventory(lexicon).entries(distinct)
        ]
        senses = [listed[tokens[t]].get(s, NO_SENSE) for t, s in zip(tagged, synsets, strict=True)]
        text = np.array(tokens, np.int64), np.array(offsets, np.int64), np.array(is_first, bool)
        return cls(
            name, distinct, *text, *(np.array(x, np.int64) for x in (tagged, synsets, senses))
        )

    @cached_property
    def token_sentences(self) -> Ints:
        return owners_of(self.sentence_offsets)
