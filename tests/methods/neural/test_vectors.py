"""Computing, keeping and updating the sense vectors."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest
from transformers import AutoModel, AutoTokenizer

import wsd
from wsd.core.graph import LINKS, SENSES, SYNSETS, with_column
from wsd.methods.neural.cache import VectorCache
from wsd.methods.neural.projection import entry_vectors
from wsd.methods.neural.texts import marked_entries
from wsd.snapshot.store import Store
from wsd.text.model import TextModel
from wsd_loader.build import build_graph
from wsd_loader.sources.recipe import CorpusChoice, Recipe
from wsd_loader.train.vectors import encoded
from wsd_loader.train.vectors.build import load_vectors
from wsd_loader.train.vectors.conversion import open_encoder
from wsd_loader.train.vectors.training import learn_projection
from wsd_loader.train.vectors.uses import Uses

TICKET = "We flew in coach, since the airline's first class tickets were dear."


def stored(home):
    return VectorCache.chosen(home, None).open(Store(home).open().parts)


def reload(cli, encoder):
    load_vectors(cli.home, Store(cli.home).open(), encoder)


def with_cabin(graph):
    """Its id sorts first, so every other synset moves."""
    synset = {"id": "0:cabin", "pos": "n", "lemmas": ["coach"], "source": "user"}
    synset["definition"] = "the cheapest class of tickets on an airline"
    sense = {"lang": "en", "lemma": "coach", "pos": "n", "synset": "0:cabin", "source": "user"}
    return replace(
        graph,
        synsets=pa.concat_tables([graph.synsets, SYNSETS.from_rows([synset])]),
        senses=pa.concat_tables([graph.senses, SENSES.from_rows([sense])]),
    )


def cosines(home, text=TICKET):
    candidates = wsd.load("neural", home=home).explain(text, "coach").candidates
    return {candidate.sense.synset: candidate.cosines for candidate in candidates}


def test_uses_come_from_the_corpus_and_the_examples(with_vectors):
    texts = stored(with_vectors.home)["use_texts"]["text"].to_pylist()
    assert {"The [coach] trained swift gone Al teams.", "a new [trainer]"} < set(texts)
    assert len(texts) == 6
    assert "all-MiniLM-L6-v2" in with_vectors("info")


def test_an_interrupted_load_resumes_and_gives_the_same_vectors(copy, encoder, monkeypatch):
    whole, read = stored(copy.home), []
    shutil.rmtree(copy.home / "vectors")
    shutil.rmtree(copy.home / "encoded")
    encode = encoder.encode

    def counting(texts):
        if len(read) == 5:
            read.append(None)
            raise KeyboardInterrupt
        read.extend(texts)
        return encode(texts)

    monkeypatch.setattr(encoded, "FILE_CHARACTERS", 1)
    monkeypatch.setattr(encoder, "encode", counting)
    with pytest.raises(KeyboardInterrupt):
        reload(copy, encoder)
    with pytest.raises(wsd.EncoderError, match="no sense vectors"):
        wsd.load(encoder=encoder.name, home=copy.home)
    cut_short = next(copy.home.glob("encoded/*/*/*.npz"))
    cut_short.write_bytes(cut_short.read_bytes()[:-99])
    reload(copy, encoder)
    assert len(read) - len(set(read)) == 1
    for name in ("definitions", "centroids", "uses"):
        assert stored(copy.home)[name].tobytes() == whole[name].tobytes()


def test_a_new_synset_gets_a_vector_from_its_definition_without_a_load(copy, edit, graph):
    before = cosines(copy.home)
    edit(with_cabin(graph))
    after = cosines(copy.home)
    assert max(after, key=lambda synset: after[synset]["definition"]) == "0:cabin"
    assert after["0:cabin"]["uses"] == 0
    assert {synset: after[synset] for synset in before} == before


def test_a_changed_definition_and_a_new_link_count_at_once(copy, edit, graph, encoder):
    bus, before = "00000005-n", cosines(copy.home)
    link = {"start": bus, "end": "0:cabin", "type": "LIKE", "source": "user"}
    edit(with_cabin(graph).with_links(LINKS.from_rows([link])))
    assert cosines(copy.home)[bus]["neighbours"] > before[bus]["neighbours"] + 0.05
    texts = graph.synsets["definition"].to_pylist()
    texts[texts.index("a vehicle with seats")] = "an airline's cheap tickets"
    edit(replace(graph, synsets=with_column(graph.synsets, "definition", texts)))
    neural = wsd.load("neural", home=copy.home)
    senses, synsets = neural.method.encoder_evidence.senses, np.array([neural.lexicon.synset(bus)])
    spans = encoder.encode(marked_entries(["bus, coach: an airline's cheap tickets"]))
    expected = senses.projection.of_entry.project(entry_vectors(spans))
    assert senses.definitions(synsets) == pytest.approx(expected, abs=1e-3)
    assert cosines(copy.home)[bus]["definition"] != before[bus]["definition"]


def test_a_load_encodes_only_what_is_new_and_drops_what_is_gone(copy, edit, graph, encoder):
    def keys():
        return {key for path in copy.home.glob("encoded/*/*/*") for key in np.load(path)["keys"]}

    before, files = keys(), set(copy.home.glob("encoded/*/*/*"))
    edit(with_cabin(graph))
    at_run_time = cosines(copy.home)["0:cabin"]["definition"]
    reload(copy, encoder)
    (added,) = set(copy.home.glob("encoded/*/*/*")) - files
    assert len(np.load(added)["keys"]) == len(keys() - before) == 2
    assert cosines(copy.home)["0:cabin"]["definition"] == pytest.approx(at_run_time, abs=0.1)
    edit(graph)
    (another_models := copy.home / "encoded/another").mkdir()
    reload(copy, encoder)
    assert keys() == before
    assert another_models.exists()


def test_many_new_synsets_still_run_and_name_the_load(copy, edit, graph, monkeypatch, caplog):
    monkeypatch.setattr("wsd.methods.neural.method._MANY_ENTRIES", 0)
    cosines(copy.home)
    assert "newer than" not in caplog.text
    edit(with_cabin(graph))
    assert cosines(copy.home)["0:cabin"]["definition"]
    assert "1 synsets are newer than the sense vectors" in caplog.text


def test_a_language_leaves_the_vectors_as_they_are(copy, edit, graph):
    before, words = cosines(copy.home), replace(graph.sources[0], name="omw-es", checksum="1")
    edit(replace(graph.with_source(words), recipe=graph.recipe | {"languages": ["es"]}))
    assert cosines(copy.home) == before


def test_vectors_of_a_dropped_corpus_are_not_used(copy, edit, graph, encoder):
    edit(replace(graph, recipe=graph.recipe | {"corpora": []}, sources=graph.sources[:-1]))
    assert "other corpora" in copy.error("run", "--method", "neural", "the coach")
    reload(copy, encoder)
    assert len(stored(copy.home)["use_texts"]) == 2


def test_vectors_are_outdated_when_a_corpus_gets_other_keys(
    copy, edit, tiny_data, text_model, encoder, tmp_path
):
    data = tmp_path / "my.data.xml"
    data.write_text(
        '<corpus><text id="d"><sentence><instance id="t" lemma="coach" pos="NOUN">coach</instance></sentence></text></corpus>'
    )
    recipe = Recipe([CorpusChoice("all-words", location=str(data))])

    def load_with(key):
        (tmp_path / "my.gold.key.txt").write_text(f"t {key}\n")
        edit(build_graph(tiny_data, TextModel.from_parts(text_model), recipe))

    load_with("coach%1:03:00::")
    reload(copy, encoder)
    load_with("coach%1:03:01::")
    with pytest.raises(wsd.EncoderError, match="other corpora"):
        wsd.load("neural", home=copy.home)


def test_a_run_needs_no_connection_no_pytorch_and_no_model_but_the_homes(copy, encoder, tmp_path):
    folder = tmp_path / "my model"
    for kind in (AutoModel, AutoTokenizer):
        kind.from_pretrained(encoder.name).save_pretrained(folder)
    reload(copy, open_encoder(str(folder)))
    shutil.rmtree(folder)
    code = "import os, sys, wsd; sys.addaudithook(lambda event, _: event in ('socket.connect', 'socket.getaddrinfo') and os._exit(3)); assert wsd.load('neural')('The coach left.').words[0].sense; assert not {'torch', 'transformers'} & set(sys.modules)"
    settings = {"WSD_HOME": str(copy.home)}
    assert subprocess.call([sys.executable, "-c", code], env=os.environ | settings) == 0


def test_missing_and_damaged_vectors_name_the_command(small, copy):
    assert small.error("run", "--method", "neural", "bus") == (
        "wsd: there are no sense vectors for FacebookAI/roberta-base; "
        "compute them with `wsd load --encoder default`\n"
    )
    next(copy.home.glob("vectors/*/version-*/uses.npy")).write_bytes(b"x")
    assert "damaged (uses.npy); restore it with `wsd load --encoder" in copy.error(
        "run", "--method", "neural", "bus"
    )


def test_a_folder_without_a_model_is_refused_before_any_load(command, tmp_path):
    assert "no folder with a model" in command(tmp_path / "home").error(
        "load", "--encoder", tmp_path
    )
    assert not (tmp_path / "home").exists()


def test_the_projection_learns_what_holds_for_unseen_senses():
    """Made-up vectors: a use is its synset's entry with the dimensions shuffled, plus noise."""
    chance = np.random.default_rng(0)
    entries = chance.normal(size=(2000, 16)).astype(np.float16)
    synsets = chance.integers(1000, size=4096)
    shuffled = entries[:, chance.permutation(16)]
    deep = (shuffled[synsets] + chance.normal(0, 0.3, (4096, 16))).astype(np.float16)
    uses = Uses([], synsets, [[s, s ^ 1] for s in synsets.tolist()])

    def accuracy(epochs):
        halves = np.hstack([entries, entries])
        of_word, of_entry = learn_projection(uses, deep, halves, epochs)
        scores, unseen = (
            of_word.project(shuffled[1000:]) @ of_entry.project(halves[1000:]).T,
            np.arange(1000),
        )
        return np.mean(scores[unseen, unseen] > scores[unseen, unseen ^ 1])

    assert accuracy(0) < 0.7
    assert accuracy(60) > 0.9
