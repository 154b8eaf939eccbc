import json
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import spacy
from distributed import LocalCluster

import wsd
from wsd import Token
from wsd.methods.batch import Batch
from wsd.methods.neural.features import COSINES
from wsd.methods.neural.texts import marked_sentence
from wsd.methods.passages import passages
from wsd.snapshot.store import Store
from wsd_loader import teaching
from wsd_loader.teach.sheets import Correction

ROAD = "The driver parked the coach beside the motorway."
PITCH = "The angry coach shouted at the referee."
BUS, TRAINER = "00000005-n", "00000004-n"


@pytest.fixture(scope="module")
def neural(with_vectors):
    return wsd.load("neural", home=with_vectors.home)


def coach(result):
    return next(word for word in result if word.lemma == "coach")


def scores(result):
    """Among the noun's senses: the tagger may leave a little to the verb."""
    nouns = {sense.synset: sense.score for sense in coach(result).senses if sense.synset[-1] == "n"}
    return {synset: round(score / sum(nouns.values()), 5) for synset, score in nouns.items()}


def test_words_that_the_lexicon_lacks_move_the_scores(with_vectors, neural):
    fusion = wsd.load(home=with_vectors.home)
    assert scores(fusion(ROAD)) == scores(fusion(PITCH))
    assert scores(neural(ROAD))[BUS] > 2 * scores(neural(PITCH))[BUS]


def test_the_evidence_equals_the_obvious_computation(neural, encoder):
    evidence = neural.method.encoder_evidence
    senses, parts = evidence.senses, neural.lexicon.parts
    (passage,) = passages(neural.analyse([f"{ROAD} A fast team. {PITCH}"], "doc"))
    batch = Batch([passage], neural.inventory)
    found = evidence.measure(batch, batch.worth_reading()).values

    def unit(vector):
        return vector / (np.linalg.norm(vector) or 1)

    def definition(synset):
        """The load passes over the entries of some synsets that have no rival."""
        return senses._cached["definitions"][synset].astype(np.float32)

    def own(synset):
        return unit(definition(synset) + unit(senses.uses(synset).sum(axis=0)))

    is_wordnet = parts["links.sources"] == parts["links.source_names"].index("wordnet")
    links = np.array([parts["links.starts"], parts["links.ends"]]).T[is_wordnet].tolist()
    slots = np.flatnonzero(batch.worth_reading()[batch.slot_targets])
    assert len(slots) >= 4
    for slot, synset in zip(slots, batch.slot_synsets[slots], strict=True):
        place = batch.targets[batch.slot_targets[slot]]
        marked = marked_sentence([token.text for token in batch.tokens], [place])
        (word,) = senses.projection.of_word.project(encoder.encode([marked]))
        near = {b for link in links for a, b in (link, link[::-1]) if a == synset}
        around, uses = unit(sum(map(own, near), 0 * word)), senses.uses(synset)
        expected = [
            word @ definition(synset),
            word @ unit(uses.sum(axis=0)),
            max(uses @ word, default=0),
            word @ around,
            word @ unit(own(synset) + around),
        ]
        assert found[: len(COSINES), slot] == pytest.approx(expected, abs=5e-3)


def test_the_sentences_around_are_context_within_a_document(neural):
    bare, road, pitch = (
        "Then the coach came.",
        "They parked on the motorway.",
        "The referee whistled.",
    )
    assert scores(neural(f"{road} {bare}"))[BUS] > scores(neural(f"{pitch} {bare}"))[BUS]
    assert scores(list(neural.pipe([road, bare]))[1]) == scores(neural(bare))


def test_odd_texts(neural):
    assert coach(neural("coach")).sense.synset == TRAINER
    assert [len(result.words) for result in neural.pipe(["", "...", "The bus."])] == [0, 0, 1]
    assert neural(["the", Token("", "coach", "n"), "\ud800", "\u200d"]).words[0].sense
    blank, spelled = (neural(["the", Token(x, "coach", "n"), "left"]) for x in ("_", "coach"))
    assert blank.words[0].sense.score == pytest.approx(spelled.words[0].sense.score, abs=0.05)
    long = neural([*["and", "then"] * 2000, "they", "parked", "the", Token("coach", pos="n")])
    assert sum(scores(long).values()) == pytest.approx(1, abs=1e-5)


def test_a_text_does_not_depend_on_its_neighbours_or_on_threads(neural):
    texts = [ROAD, PITCH, f"{PITCH} {ROAD}", "A coach."] * 4
    alone = [scores(neural(text)) for text in texts]
    with ThreadPoolExecutor(8) as pool:
        for results in (neural.pipe(texts), pool.map(neural, texts)):
            assert list(map(scores, results)) == alone


def test_the_explanation_adds_up_and_shows_the_nearest_use(neural):
    candidates = neural.explain(PITCH, "coach").candidates
    totals = np.exp([candidate.total for candidate in candidates])
    assert totals / totals.sum() == pytest.approx(list(scores(neural(PITCH)).values()), abs=1e-5)
    assert candidates[0].evidence["encoder"] > 0
    assert [c.nearest_use for c in candidates] == ["the [coach] shouted", None]


def test_commands(with_vectors, neural, tmp_path):
    line = json.loads(with_vectors("run", ROAD, "--method", "neural", "--format", "jsonl"))
    (word,) = (word for word in line["words"] if word["lemma"] == "coach")
    assert {s["synset"]: s["score"] for s in word["senses"]} == pytest.approx(
        scores(neural(ROAD)), abs=1e-3
    )

    page = tmp_path / "why.html"
    shown = with_vectors("explain", PITCH, "coach", "--method", "neural", "--html", page)
    assert "the [coach] shouted" in shown
    assert "the [coach] shouted" in page.read_text()

    data, key = tmp_path / "a.xml", tmp_path / "a.key"
    before, after = (
        re.sub(r"\w+", r'<wf pos="X">\g<0></wf>', x) for x in PITCH[:-1].split("coach")
    )
    target = '<instance id="t" lemma="coach" pos="NOUN">coach</instance>'
    data.write_text(
        f'<corpus><text id="d"><sentence>{before}{target}{after}</sentence></text></corpus>'
    )
    key.write_text("t coach%1:03:00::\n")
    # Frequency alone gives two thirds, so only the encoder can clear this minimum.
    options = ("--method", "neural", "--min-score", 0.8, "--format", "json")
    assert {row["f1"] for row in json.loads(with_vectors("eval", data, key, *options))} == {100}


def test_spacy(with_vectors, neural):
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd", config={"options": {"method": "neural", "home": str(with_vectors.home)}})
    found = {sense.synset: sense.score for sense in nlp(ROAD)[4]._.senses}
    assert found == pytest.approx(scores(neural(ROAD)), abs=1e-3)


def test_a_clusters_workers_need_the_same_vectors(with_vectors, copy, neural, tmp_path):
    (tmp_path / "in.txt").write_text(ROAD)
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "worker_dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(
        n_workers=1, threads_per_worker=1, env={"WSD_HOME": str(copy.home)}, **local
    ) as cluster:
        run = [
            "run",
            "--method",
            "neural",
            "-i",
            tmp_path / "in.txt",
            "--scheduler",
            cluster.scheduler_address,
            "-o",
        ]
        with_vectors(*run, tmp_path / "out")
        assert coach(neural(ROAD)).sense.synset in next(tmp_path.glob("out/part-*")).read_text()
        next(copy.home.glob("vectors/*/manifest.json")).unlink()
        assert "$WSD_HOME/vectors" in with_vectors.error(*run, tmp_path / "other")


def test_its_options_belong_to_it(small):
    refusal = small.error("run", "bus", "--encoder", "large", "--method", "lesk")
    assert "encoder is an option of neural" in refusal


def test_taught_uses_count_without_a_load(copy):
    def candidates(text):
        found = wsd.load("neural", home=copy.home).explain(text, "coach").candidates
        return {candidate.sense.synset: candidate for candidate in found}

    before = candidates(PITCH)[BUS].sense.score
    store, flight = Store(copy.home), "We flew in coach to Rome."
    teaching.teach(store, [Correction("", "The angry coach shouted at a referee.", "coach", BUS)])
    assert candidates(PITCH)[BUS].sense.score > 1.5 * before
    glossary = copy.home / "terms.csv"
    glossary.write_text(f"term,pos,definition,example\ncoach,n,a cheap class of seats,{flight}\n")
    copy("teach", glossary)
    (new,) = (
        x for synset, x in candidates("They fly in coach.").items() if synset not in (BUS, TRAINER)
    )
    assert new.nearest_use == "We flew in [coach] to Rome."
    assert new.sense.score > 0.5
