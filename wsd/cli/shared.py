"""What the commands that disambiguate have in common: their options, and the snapshot."""

import functools
import inspect
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from wsd.core.errors import InputError
from wsd.core.progress import say
from wsd.methods.options import Options
from wsd.methods.registry import METHODS, PRESETS
from wsd.snapshot.store import Snapshot, Store

if TYPE_CHECKING:
    from wsd_loader.database.server.connection import Database

Html = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Also write a page that works offline to this file."),
]
About = Annotated[
    str | None, typer.Option(metavar="TEXT", help="The topic, as context for short texts.")
]
Offline = Annotated[bool, typer.Option("--offline", help="Do not look for edits in Neo4j.")]

_VALUES: dict[type, str] = {str: "NAME", int: "N", float: "X"}
_OWN_VALUES = {"model": "FOLDER", "lang": "CODE", "sources": "NAME,..."}


def _kind(annotated: Any) -> type:
    """What the command line parses for an option of that type. A list is a string with commas."""
    kind = get_args(annotated)[0]
    return next((k for k in (bool, int, float) if k in (kind, *get_args(kind))), str)


_TYPES = {field.name: field.type for field in fields(Options)}
_DEFAULTS = ", ".join(name for name, method in METHODS.items() if method.is_default)
_METHOD_OPTIONS: dict[str, tuple[type, str]] = {
    "method": (
        str,
        f"One of {', '.join(METHODS)}. An option marked Walks (ppr-w2w, ppr, static), Lesk or "
        f"Neural selects that method.  [default: of {_DEFAULTS}, the first that can run]",
    ),
    "preset": (str, f"Published settings for the walks and lesk: {' or '.join(PRESETS)}."),
} | {
    name: (_kind(_TYPES[name]), about.help)
    for name, about in Options.described().items()
    if about.is_flag
}


def with_method_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show the methods' options on a command, and hand them to it as one `options` value."""

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        chosen = {name: arguments.pop(name) for name in _METHOD_OPTIONS}
        command(options=Options.of(**chosen), **arguments)

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "options"]
    added = [_parameter(name, *details) for name, details in _METHOD_OPTIONS.items()]
    wrapper.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {p.name: p.annotation for p in [*own, *added]}
    return wrapper


def _parameter(name: str, kind: type, text: str) -> inspect.Parameter:
    if (default := getattr(Options, name, None)) is not None:
        text += f"  [default: {('off', 'on')[default] if kind is bool else default}]"
    option = typer.Option(metavar=_OWN_VALUES.get(name, _VALUES.get(kind)), help=text)
    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def check_choice(option: str, value: str | None, choices: Collection[str]) -> None:
    if value is not None and value not in choices:
        raise InputError(f"{option} must be one of {', '.join(choices)}, not '{value}'")


def check_text(text: str) -> str:
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise InputError("the text is not UTF-8; put it in a file, and name its encoding")
    return text


def connected(start: bool = False) -> AbstractContextManager["Database"]:
    from wsd_loader.database.server import reach

    return reach.connected(start)


def open_snapshot(offline: bool = False) -> Snapshot:
    """The current snapshot. The first run builds it, and a later one picks up edits in Neo4j."""
    store = Store()
    if not store.exists():
        from wsd_loader.routes import load_embedded
        from wsd_loader.sources.recipe import Request

        with store.lock:
            if not store.exists():
                say(f"First run: building the snapshot in {store.folder.parent}")
                load_embedded(store, Request())
    elif (
        not offline
        and (origin := store.origin())
        and (origin.graph_id or store.edits_file.exists())
    ):
        from wsd_loader.refresh import refresh

        refresh(store, origin)
    return store.open()
