import numpy as np
import pytest

import wsd
from wsd.methods.lesk.dictionary import Dictionary
from wsd.methods.lesk.whole_glosses import WholeGlosses
from wsd.snapshot.lexicon import Lexicon


def entry(parts, synset, expansion):
    return set(Dictionary(parts, expansion).entry(Lexicon(parts).synset(synset)))


def test_the_graph_holds_glosses_and_ranked_expansions(tiny_graph):
    synsets = {row["id"]: row for row in tiny_graph.synsets.to_pylist()}
    assert synsets["00000005-n"]["lesk_gloss"] == ["bus", "seat", "sit", "vehicl", "wheel"]
    assert synsets["00000005-n"]["expansion"] is None
    assert synsets["00000007-n"]["expansion"] == ["coach", "swift", "team", "train"]
    assert synsets["00000007-n"]["expansion_counts"] == [1, 1, 1, 1]


def test_the_length_of_the_expansion_is_chosen_at_run_time(tiny_parts):
    gloss = {"player", "sport"}
    assert entry(tiny_parts, "00000007-n", 0) == gloss
    assert entry(tiny_parts, "00000007-n", 2) == gloss | {"coach", "swift"}


def test_the_papers_entries_have_examples_and_share_a_stem_as_often_as_both_have_it(full):
    lexicon = wsd.load("lesk", home=full.home).lexicon
    synsets = np.array([lexicon.synset(x) for x in ("bank%1:17:01::", "bank%1:14:00::")])
    whole = WholeGlosses(lexicon, 0)
    assert "cano" in set(whole.entry(synsets[0])) - set(
        Dictionary(lexicon.parts, 0).entry(synsets[0])
    )
    offsets, stems = whole.stems(synsets)
    river, money = (whole._counted(synset, 0) for synset in synsets)
    assert (river & money)["bank"] > 1
    assert len(np.intersect1d(*np.split(stems, offsets[1:2]))) == (river & money).total()


def test_in_the_papers_setting_only_targets_take_part(tiny_parts):
    def coach(is_target, **options):
        tokens = [wsd.Token("coach", pos="n"), wsd.Token("seat", pos="n", target=is_target)]
        options = wsd.Options.of(method="lesk", **options)
        return wsd.Disambiguator(tiny_parts, options)(tokens).words[0].sense.synset

    assert coach(False) == coach(True, preset="paper", search="ascent") == "00000005-n"
    # Left without context its senses tie, and `ascent` then takes the first.
    assert coach(False, preset="paper", search="ascent") == "00000004-n"
    paper = wsd.Disambiguator(tiny_parts, wsd.Options.of("paper", search="ascent"))
    assert paper([wsd.Token("coach", pos="n")], about="seats").words[0].sense.synset == "00000005-n"


def test_a_sense_does_not_grow_on_its_synonyms_sentences(tiny_graph):
    lengths = {row["key"]: row["expansion_length"] for row in tiny_graph.senses.to_pylist()}
    assert [lengths[key] for key in ("coach%1:03:00::", "trainer%1:03:00::", "bus%1:03:00::")] == [
        4,
        0,
        None,
    ]


@pytest.mark.parametrize("search", ["ascent", "cuckoo"])
@pytest.mark.parametrize(
    ("text", "synset"), [("coach seat", "00000005-n"), ("coach person", "00000004-n")]
)
def test_overlap_decides(tiny_parts, search, text, synset):
    disambiguate = wsd.Disambiguator(tiny_parts, wsd.Options("lesk", search=search))
    assert (
        disambiguate([wsd.Token(w, pos="n") for w in text.split()]).words[0].sense.synset == synset
    )
