"""`wsd explain`."""

import json
from typing import Annotated

import typer

from wsd.cli.shared import (
    About,
    Html,
    Offline,
    check_choice,
    check_text,
    open_snapshot,
    with_method_options,
)
from wsd.disambiguator import Disambiguator
from wsd.formats.files import open_output
from wsd.methods.options import Options


@with_method_options
def explain(
    text: Annotated[str, typer.Argument(help="A sentence or more.")],
    word: Annotated[str, typer.Argument(help="As it stands in the text, or its lemma.")],
    *,
    occurrence: Annotated[
        int, typer.Option(min=1, metavar="N", help="Which one, if the word repeats.")
    ] = 1,
    sense: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Compare the winner with this candidate: its key, synset id, NLTK name or rank.  "
            "[default: the runner-up]",
        ),
    ] = None,
    about: About = None,
    output_format: Annotated[str, typer.Option("--format", help="table or json.")] = "table",
    html: Html = None,
    offline: Offline = False,
    options: Options,
) -> None:
    """Show why a word of a text got its sense."""
    from wsd.formats import report

    check_choice("--format", output_format, ("table", "json"))
    check_text(text)
    explanation = Disambiguator(open_snapshot(offline).parts, options).explain(
        text,
        word,
        occurrence,
        sense=int(sense) if sense and sense.isdecimal() else sense,
        about=about,
    )
    if html:
        with open_output(html) as file:
            file.write(report.as_html(explanation))
    with open_output(None) as file:
        if output_format == "json":
            file.write(json.dumps(explanation.to_dict(), indent=2, ensure_ascii=False) + "\n")
        else:
            file.write(report.as_text(explanation))
