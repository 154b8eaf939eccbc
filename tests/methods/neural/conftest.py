"""A real small model, over the tiny lexicon."""

import shutil

import pytest

from wsd.snapshot.store import Origin, Store
from wsd.text.model import TextModel
from wsd_loader.build import build_graph
from wsd_loader.compile.snapshot import compile_snapshot
from wsd_loader.sources.recipe import CorpusChoice, Recipe
from wsd_loader.train.vectors.conversion import open_encoder


@pytest.fixture(scope="session")
def encoder():
    return open_encoder("sentence-transformers/all-MiniLM-L6-v2")


@pytest.fixture(scope="session")
def graph(tiny_data, text_model):
    """Its recipe says where the corpus is, since the vectors read it again."""
    recipe = Recipe([CorpusChoice("semcor", location=str(tiny_data / "corpora/semcor"))])
    return build_graph(tiny_data, TextModel.from_parts(text_model), recipe)


@pytest.fixture(scope="session")
def with_vectors(command, graph, text_model, encoder, tmp_path_factory):
    cli = command(tmp_path_factory.mktemp("neural"))
    Store(cli.home).save(compile_snapshot(graph, text_model), Origin())
    cli("load", "--encoder", encoder.name)
    return cli


@pytest.fixture
def copy(with_vectors, command, tmp_path):
    """A home with vectors that a test may change."""
    shutil.copytree(with_vectors.home, tmp_path / "copy", ignore=shutil.ignore_patterns("data"))
    (tmp_path / "copy/data").symlink_to(with_vectors.home / "data")
    return command(tmp_path / "copy")


@pytest.fixture
def edit(copy, text_model):
    """Replaces that home's snapshot, as an export would."""
    return lambda graph: Store(copy.home).save(compile_snapshot(graph, text_model), Origin())
