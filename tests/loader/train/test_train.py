import json
import shutil
from pathlib import Path

import pytest

import wsd
from wsd.core.errors import InputError
from wsd.snapshot.store import Origin, Store
from wsd_loader.train.model_folder import CARD, drafted
from wsd_loader.train.trainers import train


def card_of(folder):
    return json.loads((folder / CARD).read_text())["graph-wsd model"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def cli(command, snapshot_with, tmp_path):
    Store(tmp_path / "home").save(snapshot_with(), Origin())
    return command(tmp_path / "home")


def test_a_model_learns_a_corpus_that_the_shipped_weights_get_wrong(cli, write_corpus, tmp_path):
    mine, other, model = (
        write_corpus("mine", range(8), 500),
        write_corpus("dev", [0], 120),
        tmp_path / "model",
    )
    cli("train", model, "--corpus", f"all-words={mine}", "--dev", other)
    assert contents(model).keys() == {CARD, "fusion.json"}
    card = card_of(model)["fusion"]
    assert card["fitted_on"].startswith("4,000 ambiguous instances of mine in 5 folds")
    assert card["fitted_on"].endswith("its sharpness also on dev")
    held_out = card["percent_right_held_out"]
    assert held_out["fitted"] > held_out["shipped"] + 20

    def f1(*options):
        key = tmp_path / "dev.gold.key.txt"
        return json.loads(cli("eval", other, key, "--format", "json", *options))[0]["f1"]

    assert f1("--model", model) > f1() + 20


def test_by_default_it_fits_on_the_snapshots_corpora(write_corpus, snapshot_with, tmp_path):
    parts = snapshot_with(write_corpus("mine", [0], 120))
    for name in ("one", "other"):
        train(tmp_path / name, "fusion", lambda: parts, tmp_path)
    assert (
        "121 ambiguous instances of semcor and mine"
        in card_of(tmp_path / "one")["fusion"]["fitted_on"]
    )
    assert contents(tmp_path / "one") == contents(tmp_path / "other")


def test_neural(cli, write_corpus, tmp_path):
    mine, model = write_corpus("mine", [0], 100), tmp_path / "model"
    cli("load", "--encoder", "sentence-transformers/all-MiniLM-L6-v2")
    # With SemCor among them, each fold gets vectors of its own.
    semcor = Store(cli.home).recipe()["corpora"][0][2]
    corpora = [f"all-words={mine}", f"semcor={semcor}"]
    train(model, "neural", lambda: Store(cli.home).open().parts, cli.home, corpora)
    assert card_of(model).keys() == {"neural"}
    shipped, fitted = (
        wsd.load("neural", home=cli.home, model=folder).explain("The coach has a team.", "coach")
        for folder in (None, model)
    )
    assert shipped.word.sense.score != fitted.word.sense.score


def test_bad_input_is_refused_and_leaves_nothing(write_corpus, snapshot_with, tmp_path):
    mine, few = write_corpus("mine", [0], 120), write_corpus("few", [0], 30)
    parts, copy = snapshot_with(mine), tmp_path / "copy.data.xml"
    shutil.copy(mine, copy)
    shutil.copy(tmp_path / "mine.gold.key.txt", tmp_path / "copy.gold.key.txt")
    keyless = shutil.copy(few, tmp_path / "keyless.data.xml")
    before = set(tmp_path.iterdir())
    for message, arguments in {
        "few has 30 tagged words": {"corpora": [f"all-words={few}"]},
        "of copy are also in the corpus mine": {"corpora": [f"all-words={copy}"]},
        "--dev needs text of its own": {"development": copy},
        "a fit needs 100": {"development": few},
        "holds no gold senses": {"development": keyless},
        "the dictionary's own text": {"corpora": ["wngt"]},
        "--encoder is no option": {"encoder": "default"},
        "must be one of fusion, distilled, neural": {"method": "lesk"},
        "inside graph-wsd": {"folder": Path(wsd.__file__).with_name("model")},
        "is no model": {"folder": tmp_path},
        "exists, and is no model": {"folder": mine},
        "does not exist": {"folder": tmp_path / "no/model"},
    }.items():
        usual = {"folder": tmp_path / "model", "method": "fusion", "home": tmp_path}
        with pytest.raises(InputError, match=message):
            train(snapshot=lambda: parts, **usual | arguments)
    assert set(tmp_path.iterdir()) == before


def test_a_model_changes_only_when_the_training_has_finished(tmp_path):
    def write(name, text, fails=False):
        with drafted(tmp_path) as draft:
            (draft.folder / name).write_text(text)
            draft.card[name] = text
            if fails:
                raise KeyboardInterrupt

    write("a", "first")
    (tmp_path / "notes").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        write("a", "second", fails=True)
    assert contents(tmp_path) == before
    write("b", "other")
    write("a", "third")
    assert card_of(tmp_path) == {"a": "third", "b": "other"}
    assert [contents(tmp_path)[name] for name in ("a", "b", "notes")] == [
        b"third",
        b"other",
        b"mine",
    ]


def test_a_folder_without_weights_is_named(small, tmp_path):
    assert "has no fusion.json" in small.error("run", "the coach", "--model", tmp_path / "none")
