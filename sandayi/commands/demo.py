import secrets
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
lazy import asyncio

from typer import Option

from domain.errors import Refused
from sandayi.commands.serve import Host, Port
from sandayi.options import LOCALE_LANGUAGE, Lang
from tournaments.seating import MAX_PLAYERS
lazy from sandayi.demo.report import run_and_report
lazy from sandayi.serving import address_of, listen, serve_site
lazy from sandayi.wiring import open_club


def demo(
    players: Annotated[int, Option(min=4, max=MAX_PLAYERS, help="How many bots play.")] = 16,
    seed: Annotated[
        str | None, Option(help="Gives the same two tournaments every time, and nothing else.")
    ] = None,
    serve: Annotated[bool, Option(help="Serve the site afterwards.")] = True,
    host: Host = "127.0.0.1",
    port: Port = 8000,
    # No environment variables here: they name a real club, which a demo must never fill.
    data: Annotated[
        Path | None,
        Option(metavar="DIR", file_okay=False, help="An empty club; by default a temporary one."),
    ] = None,
    database_url: Annotated[
        str | None, Option(metavar="URL", help="An empty PostgreSQL database; needs --data.")
    ] = None,
    lang: Lang = LOCALE_LANGUAGE,
) -> None:
    """Have bots play a tournament of each game, print the standings, then serve the site."""
    if database_url and data is None:
        raise Refused("demo_needs_folder")
    with ExitStack() as stack:
        listener = stack.enter_context(listen(host, port)) if serve else None
        folder = data or Path(stack.enter_context(TemporaryDirectory(prefix="sandayi-demo-")))
        club = stack.enter_context(open_club(folder, database_url))
        if not club.store.is_empty():
            raise Refused("store_not_empty")
        kept_at = f"http://127.0.0.1:{port}" if data else None
        address = address_of(listener) if listener else kept_at

        async def play() -> None:
            await run_and_report(club, players, seed or secrets.token_hex(16), address, lang)

        if listener:
            serve_site(club, listener, lang, first=play)
        else:
            asyncio.run(play())
