"""Which trainer serves which method, and the steps that they all share."""

import shutil
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from wsd.core.errors import InputError
from wsd.methods.distilled.model import has_encoder
from wsd.methods.neural.model import check_extra
from wsd.methods.registry import METHODS
from wsd.snapshot.parts import Parts
from wsd_loader.sources.corpus_choices import NO_CORPUS, CorpusChoice
from wsd_loader.train.material import Material
from wsd_loader.train.model_folder import drafted


class Trainer(NamedTuple):
    module: str
    """Its `train(material, folder, **options)` writes files, and returns entries for the card."""
    options: tuple[str, ...] = ()
    check: Callable[[], None] = lambda: None
    """Runs before the module is imported."""


TRAINERS = {
    "fusion": Trainer("wsd_loader.train.fusion"),
    "distilled": Trainer(
        "wsd_loader.train.distilled",
        ("treebank", "spans", "glosstag", "text", "words", "epochs", "encoder", "multilingual"),
    ),
    "neural": Trainer("wsd_loader.train.neural", ("encoder",), check_extra),
}


def train(
    folder: Path,
    method: str | None,
    snapshot: Callable[[], Parts],
    home: Path,
    corpora: Sequence[str] = (),
    development: Path | None = None,
    **options: Any,
) -> str:
    """Returns the method: by default, the one that runs by default."""
    snapshot = cache(snapshot)
    method = method or ("distilled" if has_encoder(snapshot(), None) else "fusion")
    if method not in TRAINERS:
        raise InputError(f"--method must be one of {', '.join(TRAINERS)}, not '{method}'")
    trainer = TRAINERS[method]
    given = {name: value for name, value in options.items() if value is not None}
    if foreign := given.keys() - set(trainer.options):
        raise InputError(f"--{min(foreign).replace('_', '-')} is no option for training {method}")
    if NO_CORPUS in corpora:
        raise InputError("--corpus names all that is fitted on; leave out `--corpus none`")
    chosen = [CorpusChoice.parse(text) for text in corpora]
    trainer.check()
    with drafted(folder) as draft:
        material = Material(snapshot(), home, chosen, development, folder.expanduser())
        if problem := METHODS[method].unsuited(material.lexicon):
            raise InputError(problem)
        draft.card.update(import_module(trainer.module).train(material, draft.folder, **given))
    for checkpoints in material.checkpoints:
        shutil.rmtree(checkpoints)
    return method
