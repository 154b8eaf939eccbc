import json

import numpy as np
import pytest

import wsd
from wsd.methods.registry import METHODS

FLEET = "Our fleet comprises coaches from 35 to 58 seats."
TEXT = f"The team met its coach at the bank. {FLEET} A coach has wheels."


@pytest.mark.parametrize("method", [m for m in METHODS if m != "neural"])
@pytest.mark.parametrize("occurrence", [1, 2])
def test_the_contributions_add_up_to_the_real_score(full, method, occurrence):
    disambiguate = wsd.load(method, home=full.home)
    real = [word for word in disambiguate(TEXT) if word.lemma == "coach"][occurrence - 1]
    explanation = disambiguate.explain(TEXT, "coach", occurrence)
    assert [candidate.sense for candidate in explanation.candidates] == real.senses
    totals = np.array([sum(candidate.evidence.values()) for candidate in explanation.candidates])
    scores = np.exp(totals) / np.exp(totals).sum() if explanation.is_log_linear else totals
    assert scores == pytest.approx([sense.score for sense in real.senses], abs=1e-5)
    for candidate in explanation.candidates:
        from_words = ("walk", "overlap", "gloss", "gloss-to-gloss", "expansion")
        expected = sum(candidate.evidence.get(kind, 0) for kind in from_words)
        assert sum(candidate.words.values()) == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize("method", ["fusion", "ppr-w2w"])
def test_it_names_the_word_and_the_path_that_decided(full, method):
    winner, _, third, *_ = wsd.load(method, home=full.home).explain(FLEET, "coaches").candidates
    assert next(iter(winner.words)) == winner.paths[0].word == "fleet"
    assert [link.type for link in winner.paths[0].links] == ["MEMBER_HOLONYM"]
    assert winner.paths[0].synsets[-1].id == winner.sense.synset
    assert not third.paths


def test_command(small):
    (bus, _) = json.loads(small("explain", "The coach has a seat.", "coach", "--format", "json"))[
        "candidates"
    ]
    assert (bus["synset"], bus["shared_stems"]) == ("00000005-n", ["seat"])
    assert '"seat": seat ' in small("explain", "The coach has a seat.", "coach")
    assert "not in the lexicon" in small("explain", "The zorble.", "zorble")
    assert "content words: coach" in small.error("explain", "The coach.", "bus")


@pytest.mark.parametrize("method", ["distilled", "fusion", "ppr-w2w"])
def test_only_a_word_that_counted_has_a_path(full, method):
    why = wsd.load(method, home=full.home).explain(FLEET, "coaches")
    drawn = [(c, path.word) for c in why.candidates for path in c.paths]
    assert drawn and all(candidate.words[word] >= 0.02 for candidate, word in drawn)
    assert "“fleet”" in why.summary and "“comprise”" not in why.summary


@pytest.mark.parametrize("method", ["lesk", "first-sense"])
def test_a_method_that_walks_nowhere_has_no_paths(small, method):
    why = wsd.load(method, home=small.home).explain("The coach has a seat.", "coach")
    assert not any(candidate.paths for candidate in why.candidates)


def test_a_cue_that_is_absent_is_named_so(default):
    cues = default.explain("I paid my wages into the bank.", "bank").candidates[0].cues
    assert "no noun after it" in cues
    assert not any(cue.startswith("nothing as") for cue in cues)


def test_the_cues_are_named_and_add_up(full):
    why = wsd.load("fusion", home=full.home).explain("The rate of interest on it rose.", "rose")
    assert {"“it” just before it", "“on” and “it” just before it"} <= why.candidates[0].cues.keys()
    for candidate in why.candidates:
        kinds = ("collocations", "hypernym", "supersense", "frames")
        expected = sum(candidate.evidence[kind] for kind in kinds)
        assert sum(candidate.cues.values()) == pytest.approx(expected, abs=1e-5)


def test_any_candidate_is_explained_on_request(full, default):
    last = default.explain(FLEET, "coaches").candidates[-1].sense
    why = default.explain(FLEET, "coaches", sense=last.name)
    assert f"rather than “{last.definition[:20]}" in why.summary
    shown = full("explain", FLEET, "coaches", "--sense", len(why.candidates))
    assert " ".join(shown.split()).startswith(why.summary)
    assert f"#4     #{len(why.candidates)}" in shown
    assert "not among the" in full.error("explain", FLEET, "coaches", "--sense", "dog.n.01")
