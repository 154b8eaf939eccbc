"""The whole method on real data: WordNet cut down to a few words, and their SemCor sentences."""

from dataclasses import replace

import numpy as np
import pyarrow.compute as pc
import pytest

import wsd
from wsd.core.graph import with_column
from wsd.methods.neural.cache import VectorCache
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.store import Origin, Store
from wsd_loader.compile.snapshot import compile_snapshot
from wsd_loader.sources import nltk_data
from wsd_loader.sources.corpora.columns import Corpus
from wsd_loader.sources.corpora.resolve import Resolver
from wsd_loader.sources.corpora.semcor import read_semcor
from wsd_loader.train.vectors.build import vector_parts
from wsd_loader.train.vectors.conversion import open_encoder
from wsd_loader.train.vectors.encoded import Encoded

LEMMAS = ["leave", "head", "line", "interest", "face", "play", "plant", "field", "state", "light"]


def cut_down(graph):
    """The words and their senses' neighbours, without what SemCor's sentences have taught."""
    senses = graph.senses.filter(pc.field("lemma").isin(LEMMAS))
    ids = senses["synset"].unique()
    is_near = pc.field("start").isin(ids) | pc.field("end").isin(ids)
    links = graph.links.filter(is_near & (pc.field("source") == "wordnet"))
    ids = {*ids.to_pylist(), *links["start"].to_pylist(), *links["end"].to_pylist()}
    synsets = graph.synsets.filter(pc.field("id").isin(ids))
    for name in ("collocations", "collocation_counts", "expansion_length"):
        senses = with_column(senses, name, [None] * len(senses))
    for name in ("expansion", "expansion_counts"):
        synsets = with_column(synsets, name, [None] * len(synsets))
    return replace(
        graph,
        synsets=synsets,
        senses=senses,
        words=graph.words.filter(pc.field("lemma").isin(LEMMAS)),
        links=links,
    )


def test_it_beats_fusion_on_held_out_documents(full, data, text_model, tmp_path):
    encoder = open_encoder("default")
    parts = compile_snapshot(cut_down(Store(full.home).open().graph()), text_model)
    Store(tmp_path).save(parts, Origin())
    lexicon = Lexicon(parts)
    semcor = read_semcor(data / nltk_data.SEMCOR.path)
    chosen = (s for s in semcor if any(word.lemma in LEMMAS for word in s.words))
    sentences = list(Resolver(lexicon).resolve(chosen))
    held = sorted({sentence.doc for sentence in sentences})[::4]
    corpus = Corpus.of("semcor", (s for s in sentences if s.doc not in held), lexicon)
    cache = VectorCache(tmp_path, encoder.name)
    vectors, _ = vector_parts(lexicon, [corpus], Encoded(cache.encoded_folder, encoder))
    cache.save({**encoder.model, **vectors}, Store(tmp_path).open().parts, ["semcor"])

    tests = [sentence.words for sentence in sentences if sentence.doc in held]
    texts = [
        [wsd.Token(w.text, w.lemma, w.pos or "X", target=bool(w.senses)) for w in x] for x in tests
    ]

    def accuracy_and_confidence(**options):
        results = wsd.load(home=tmp_path, **options).pipe(texts)
        found = [
            (word.sense.synset in words[word.index].senses, word.sense.score)
            for result, words in zip(results, tests, strict=True)
            for word in result
            if word.sense
        ]
        assert len(found) > 400
        return np.mean(found, axis=0)

    accuracy, confidence = accuracy_and_confidence(method="neural")
    assert accuracy > accuracy_and_confidence()[0] + 0.1
    assert confidence == pytest.approx(accuracy, abs=0.12)
