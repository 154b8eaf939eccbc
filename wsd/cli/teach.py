"""`wsd teach` and `wsd edits`."""

import os
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wsd.cli.query import TableFormat
from wsd.cli.shared import check_choice, check_text, open_snapshot
from wsd.core.errors import InputError
from wsd.core.progress import say, step
from wsd.formats.files import numbered_lines, open_input, open_output
from wsd.formats.tables import TABLE_FORMATS, one_line, rendered
from wsd.snapshot.store import Store

if TYPE_CHECKING:
    from wsd_loader.teach.change import Lesson
    from wsd_loader.teach.sheets import Correction, Term

edits = typer.Typer(
    help="Save and restore what you taught, added, changed or deleted.", no_args_is_help=True
)


def teach(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE | TEXT WORD SENSE]", show_default=False)
    ] = None,
    forget: Annotated[
        bool, typer.Option("--forget", help="Forget the ids, terms or files that are given.")
    ] = False,
    occurrence: Annotated[
        int, typer.Option(min=1, metavar="N", help="Which one, if the word repeats.")
    ] = 1,
    lang: Annotated[str, typer.Option(help="The language of the terms or the text.")] = "en",
    encoding: Annotated[str, typer.Option(help="The encoding of the file.")] = "utf-8",
    output_format: TableFormat = "table",
) -> None:
    """Teach the terms of your field, or correct an answer. Alone, it lists what was taught.

    FILE is a spreadsheet (CSV, TSV or .xlsx). A glossary has the columns term and definition, and
    may have pos, kind_of, synonyms and example. Corrections have text, word and sense, and may have
    occurrence.

    SENSE is a sense key (bank%1:14:00::), a synset id (08420278-n), an NLTK name (bank.n.02), a
    term that you have taught, or `none` if the word has no sense there. For example:

    wsd teach "The coach left." coach bus.n.01
    """
    from wsd_loader import teaching
    from wsd_loader.teach.sheets import Correction

    check_choice("--format", output_format, TABLE_FORMATS)
    given, store = list(map(check_text, arguments or ())), Store()
    if not given and not forget:
        _show(teaching.lessons(open_snapshot()), output_format)
        return
    if forget and not given:
        raise InputError("--forget needs an id, a term or a file; `wsd teach` lists the ids")
    if not forget and len(given) not in (1, 3):
        raise InputError(
            'give a file, or a text, a word and a sense, as in `wsd teach "The coach left." coach '
            "bus.n.01`"
        )
    existing = [x for x in given if x == "-" or os.path.isfile(x)]  # noqa: PTH113 (long names)
    files = existing if forget else given * (len(given) == 1)
    rows = [row for file in files for row in _read(Path(file), encoding)]
    open_snapshot(offline=True)
    # To --forget, three arguments are a correction if the first is a text with the second in it.
    is_text = len(given) == 3 and " " in given[0] and given[1].lower() in given[0].lower()
    if len(given) == 3 and not files and (is_text or not forget):
        rows, given = [Correction("", given[0], given[1], given[2], str(occurrence))], []
    names = [x for x in given if x not in files]
    lessons = (
        teaching.forget(store, names, rows, lang) if forget else teaching.teach(store, rows, lang)
    )
    _show(lessons, output_format)


def _read(path: Path, encoding: str) -> list["Term | Correction"]:
    from wsd_loader.teach.sheets import read_sheet

    with open_input(path, encoding, may_be_table=True) as source:
        return read_sheet(source)


def _show(lessons: list["Lesson"], output_format: str) -> None:
    from wsd_loader.teach.change import Lesson

    with open_output(None) as file:
        if output_format != "table":
            file.write(rendered(Lesson._fields, lessons, output_format))
        for lesson in lessons if output_format == "table" else ():
            name, word, state, meaning, detail = map(one_line, lesson)
            file.write(f"{word}  {name}  {state}".rstrip() + "\n")
            file.writelines(f"  {line}\n" for line in (meaning, detail) if line)
    counts = Counter(lesson.state or "taught" for lesson in lessons)
    say(", ".join(f"{n:,} {state}" for state, n in counts.items()) or "Nothing has been taught")


@edits.command("export")
def export_edits(path: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Write your edits to a file, as sorted JSON Lines."""
    from wsd_loader import teaching

    with open_output(path) as file, step("Finding your edits"):
        file.writelines(lines := teaching.export_edits(Store()))
    say(f"{len(lines)} edits written")


@edits.command("import")
def import_edits(path: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Apply a file of edits: all of it, or nothing."""
    from wsd_loader import teaching

    with open_input(path) as source, step("Applying your edits"):
        count = teaching.import_edits(Store(), numbered_lines(source))
    say(f"{count} edits applied")
