"""A method is known by its declaration alone."""

import json
import pickle
import subprocess
import sys

import pytest

import wsd
from wsd.methods import options
from wsd.methods.fusion.declaration import FusionDeclaration
from wsd.methods.fusion.ranker import weights_file
from wsd.methods.registry import METHODS

TEXT = "The coach trains the team."


class Newcomer(FusionDeclaration):
    name = "newcomer"

    def lacking(self, lexicon, options):
        return None if "newcomer.part" in lexicon.parts else "newcomer needs its part; load it"


@pytest.fixture
def newcomer(monkeypatch):
    monkeypatch.setattr(options, "METHODS", {"newcomer": Newcomer(), **METHODS})


@pytest.fixture
def model(tmp_path):
    """The shipped weights, with next to no sharpness: all senses of a word then score alike."""
    (folder := tmp_path / "model").mkdir()
    weights = json.loads(weights_file("fusion").read_bytes()) | {"sharpness": 1e-12}
    (folder / "fusion.json").write_text(json.dumps(weights))
    return folder


def test_a_new_default_runs_where_the_snapshot_has_its_parts(newcomer, tiny_parts, caplog):
    disambiguate = wsd.Disambiguator(tiny_parts | {"newcomer.part": 1}, wsd.Options.of())
    explanation = disambiguate.explain(TEXT, "coach")
    assert (explanation.method, explanation.is_log_linear) == ("newcomer", True)
    assert not caplog.messages


def test_elsewhere_the_next_default_runs_and_one_line_says_why(newcomer, tiny_parts, caplog):
    assert wsd.Disambiguator(tiny_parts, wsd.Options.of()).options.method == "fusion"
    assert caplog.messages == ["Using the method fusion: newcomer needs its part; load it"]
    with pytest.raises(wsd.InputError, match="needs its part"):
        wsd.Disambiguator(tiny_parts, wsd.Options("newcomer"))


def test_an_option_never_goes_to_a_default_that_ignores_it(newcomer, tiny_parts, model):
    parts = {name: part for name, part in tiny_parts.items() if not name.startswith("fusion.")}
    assert wsd.Disambiguator(parts, wsd.Options.of()).options.method == "ppr-w2w"
    with pytest.raises(wsd.InputError, match="fitted for English WordNet"):
        wsd.Disambiguator(parts, wsd.Options.of(model=model))


@pytest.mark.parametrize(
    ("chosen", "method"),
    [
        ({"jobs": 1}, None),
        ({"preset": "paper"}, "ppr-w2w"),
        ({"preset": "paper", "expansion": 0}, "lesk"),
        ({"damping": 0.85}, "ppr-w2w"),
        ({"method": "static", "damping": 0.5}, "static"),
        ({"seed": 0}, "lesk"),
        ({"model": "m"}, None),
        ({"model": "m", "encoder": "default"}, "neural"),
    ],
)
def test_an_option_implies_its_method(chosen, method):
    assert wsd.Options.of(**chosen).method == method


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"method": "lesk", "model": "m"}, "model is an option of distilled, not of lesk"),
        ({"method": "fusion", "preset": "paper"}, "preset is an option of ppr-w2w, not of fusion"),
        ({"damping": 0.5, "seed": 1}, "seed is an option of lesk, not of ppr-w2w"),
        ({"search": "any"}, "search must be ascent or cuckoo, not 'any'"),
    ],
)
def test_options_that_are_refused(chosen, message):
    with pytest.raises(wsd.InputError, match=message):
        wsd.Options.of(**chosen)


def test_a_model_folder_gives_the_weights_and_is_part_of_the_fingerprint(small, model):
    disambiguate = wsd.load(home=small.home, model=model)
    scores = {sense.score for sense in disambiguate(TEXT).words[0].senses}
    assert (
        len(scores) == 1 < len({s.score for s in wsd.load(home=small.home)(TEXT).words[0].senses})
    )
    line = json.loads(
        small("run", TEXT, "--model", model.name, "--format", "jsonl", cwd=model.parent)
    )
    assert {sense["score"] for sense in line["words"][0]["senses"]} == scores

    pickled = pickle.dumps(disambiguate)
    (model / "fusion.json").write_bytes(weights_file("fusion").read_bytes())
    with pytest.raises(wsd.SnapshotError, match="its model has changed"):
        pickle.loads(pickled)(TEXT)


def test_declarations_import_no_method():
    code = "import sys, wsd.cli; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "wsd.methods.neural.declaration" in modules
    assert not modules & {"numba", "scipy", "torch", "wsd_loader"}
