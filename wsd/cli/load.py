"""`wsd load` and `wsd export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wsd.cli.shared import connected, open_snapshot
from wsd.core.progress import say
from wsd.methods.neural.model import check_extra
from wsd.snapshot.store import Store

if TYPE_CHECKING:
    from wsd_loader.sources.recipe import Request

Replace = Annotated[
    bool,
    typer.Option(
        "--replace", help="Allow overwriting a snapshot of another database, or of another --graph."
    ),
]


def load(
    embedded: Annotated[
        bool, typer.Option("--embedded", help="Build the snapshot without Neo4j.")
    ] = False,
    corpus: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND[=PATH]",
            help="Add a tagged corpus to those of the last load (at first, semcor); repeatable. "
            "KIND is semcor, wngt, dso, gmb, ufsac or all-words. `none` drops the earlier ones.",
        ),
    ] = None,
    glosstag: Annotated[
        str | None, typer.Option(metavar="PATH|fetch", help="Princeton's tagged glosses.")
    ] = None,
    xwn: Annotated[
        str | None, typer.Option(metavar="PATH|fetch", help="eXtended WordNet's tagged glosses.")
    ] = None,
    xwn_quality: Annotated[
        str | None,
        typer.Option(help="The least quality to keep: gold, silver or normal.  [default: normal]"),
    ] = None,
    syntagnet: Annotated[
        str | None, typer.Option(metavar="PATH", help="SyntagNet's collocations (non-commercial).")
    ] = None,
    lang: Annotated[
        list[str] | None,
        typer.Option(metavar="CODE", help="Add a language, such as es or de; repeatable."),
    ] = None,
    lexicon: Annotated[
        list[str] | None,
        typer.Option(metavar="[LANG=]FILE", help="Add a word list, in --lang or English."),
    ] = None,
    wordnet: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE|oewn",
            help="Add a wordnet in WN-LMF, of any language; oewn fetches Open English WordNet.",
        ),
    ] = None,
    graph: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Instead of WordNet, a graph in UKB's format."),
    ] = None,
    dictionary: Annotated[
        str | None,
        typer.Option("--dict", metavar="FILE", help="The dictionary of --graph, in UKB's format."),
    ] = None,
    wordnet_index: Annotated[
        list[str] | None,
        typer.Option(metavar="VERSION=PATH", help="The index files of another WordNet version."),
    ] = None,
    wordnet_map: Annotated[
        list[str] | None,
        typer.Option(metavar="VERSION=PATH", help="A map from that version's synsets to 3.0."),
    ] = None,
    remove: Annotated[
        list[str] | None,
        typer.Option(metavar="SOURCE", help="Drop a source of an earlier load, by name or path."),
    ] = None,
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="default|large|NAME|FOLDER",
            help="Compute the sense vectors of --method neural with RoBERTa-base, RoBERTa-large "
            "or another Hugging Face model. Given alone, it leaves the graph as it is.",
        ),
    ] = None,
    replace: Replace = False,
) -> None:
    """Build the graph from its sources, in Neo4j or --embedded.

    Without --embedded it uses the server at NEO4J_URI, or starts a local one, which needs Java and
    Maven. Your edits and the sources of earlier loads are kept.
    """
    from wsd_loader.sources.recipe import Request

    store = Store()
    request = Request.of(
        corpus or (),
        wordnet_index or (),
        wordnet_map or (),
        remove or (),
        xwn_quality,
        lang or (),
        lexicon or (),
        wordnet or (),
        graph=graph,
        dictionary=dictionary,
        xwn=xwn,
        glosstag=glosstag,
        syntagnet=syntagnet,
    )
    if encoder is not None:
        check_extra()
        from wsd_loader.train.vectors.build import load_vectors
        from wsd_loader.train.vectors.conversion import open_encoder

        # First, so that a wrong name costs no load.
        model = open_encoder(encoder)
    if encoder is None or embedded or replace or request != Request.of():
        _load_graph(store, request, embedded, replace)
    if encoder is not None:
        load_vectors(store.home, open_snapshot(), model)
        say("The sense vectors are ready; use them with --method neural")


def _load_graph(store: Store, request: "Request", embedded: bool, replace: bool) -> None:
    if embedded:
        from wsd_loader.routes import load_embedded

        load_embedded(store, request, replace)
    else:
        with connected(start=True) as database:
            from wsd_loader.routes import load_through_neo4j

            load_through_neo4j(store, database, request, replace)
    say(f"The snapshot is ready, from {store.origin()}")


def export(
    ukb: Annotated[
        Path | None,
        typer.Option(help="Instead, write the snapshot's graph.txt and dict.txt to this folder."),
    ] = None,
    replace: Replace = False,
) -> None:
    """Export the snapshot from Neo4j again."""
    if ukb:
        _export_for_ukb(ukb)
        return
    with connected() as database:
        from wsd_loader.routes import export_snapshot

        export_snapshot(Store(), database, replace)


def _export_for_ukb(folder: Path) -> None:
    from wsd.formats.files import open_output
    from wsd.formats.ukb import write_dictionary, write_graph
    from wsd.snapshot.lexicon import Lexicon

    lexicon = Lexicon(open_snapshot().parts)
    folder.mkdir(parents=True, exist_ok=True)
    for name, write in (("graph.txt", write_graph), ("dict.txt", write_dictionary)):
        with open_output(folder / name) as file:
            write(lexicon, file)
    say(f"Wrote graph.txt and dict.txt to {folder}; give UKB --prank_weight to use the weights")
