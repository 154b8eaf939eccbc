"""`wsd db`."""

from typing import TYPE_CHECKING

import typer

from wsd.snapshot.store import Store

if TYPE_CHECKING:
    from wsd_loader.database.server.local import LocalServer

app = typer.Typer(help="Run a local Neo4j without Docker.", no_args_is_help=True)

_NOT_RUNNING = 3  # As init scripts report it.


def _server() -> "LocalServer":
    from wsd_loader.database.server.local import LocalServer

    return LocalServer()


@app.command()
def start() -> None:
    """Start the server. It needs Java 17 or 21, and Maven the first time."""
    _server().start()
    status()


@app.command()
def stop() -> None:
    """Stop the server. It first brings the snapshot up to date, and keeps its data."""
    from wsd_loader.refresh import refresh_and_stop

    print("Stopped" if refresh_and_stop(Store(), _server()) else "Not running")


@app.command()
def status() -> None:
    """Show where the server listens. The exit status is 3 if it is not running."""
    server = _server()
    if not server.process():
        print("Not running")
        raise typer.Exit(_NOT_RUNNING)
    print(f"Running at {server.address().uri}, user neo4j, password in {server.password_file}")
