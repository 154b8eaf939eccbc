"""`wsd train`."""

from pathlib import Path
from typing import Annotated

import typer

from wsd.cli.shared import Offline, open_snapshot
from wsd.core import settings
from wsd.core.progress import say


def train(
    folder: Annotated[
        Path, typer.Argument(help="Where to write the model: a new folder, or an earlier model.")
    ],
    method: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="distilled, fusion or neural.  [default: as for run]"),
    ] = None,
    corpus: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND[=PATH]",
            help="Fit on this tagged corpus, named as for `wsd load`; repeatable.  "
            "[default: the snapshot's]",
        ),
    ] = None,
    dev: Annotated[
        Path | None,
        typer.Option(
            metavar="DATA.xml",
            help="Calibrate the scores on this other text too: UFSAC, or all-words XML with its "
            "key file beside it.",
        ),
    ] = None,
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Neural: a model that `wsd load --encoder` has read.  [default: the last]  "
            "Distilled: the teacher.",
        ),
    ] = None,
    treebank: Annotated[
        Path | None,
        typer.Option(help="Distilled: train the encoder too, with tags from this CoNLL-U file."),
    ] = None,
    spans: Annotated[
        list[Path] | None,
        typer.Option(help="With --treebank: raw text with gold spans; repeatable."),
    ] = None,
    glosstag: Annotated[
        Path | None, typer.Option(help="With --treebank: Princeton's tagged glosses.")
    ] = None,
    text: Annotated[
        list[Path] | None,
        typer.Option(help="Distilled: files or folders for the teacher to label; repeatable."),
    ] = None,
    words: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="Words of --text to use; with --multilingual, of the corpora too.  "
            "[default: 450000]",
        ),
    ] = None,
    epochs: Annotated[
        int | None,
        typer.Option(
            min=2, help="With --treebank or --multilingual: passes over the text.  [default: 2]"
        ),
    ] = None,
    multilingual: Annotated[
        bool,
        typer.Option("--multilingual", help="Distilled: train the encoder of the other languages."),
    ] = False,
    offline: Offline = False,
) -> None:
    """Fit a method's weights to tagged text, for use with --model."""
    from wsd_loader.train import trainers

    method = trainers.train(
        folder,
        method,
        lambda: open_snapshot(offline).parts,
        settings.home(),
        corpus or (),
        dev,
        encoder=encoder,
        treebank=treebank,
        spans=spans or None,
        glosstag=glosstag,
        text=text or None,
        words=words,
        epochs=epochs,
        multilingual=multilingual or None,
    )
    say(f"The model is ready; use it with --method {method} --model {folder}")
