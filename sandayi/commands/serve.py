from pathlib import Path
from typing import Annotated

from typer import Option

from sandayi.options import LOCALE_LANGUAGE, Data, DatabaseUrl, Lang, data_folder
lazy from application.backups.daily import DailyBackups
lazy from sandayi.serving import listen, serve_site
lazy from sandayi.wiring import open_club

Port = Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")]
Host = Annotated[str, Option(help="0.0.0.0 lets phones on the same network in.")]


def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    address: Annotated[
        str | None,
        Option(metavar="URL", help="The address for QR codes, if not this computer's own."),
    ] = None,
    keep_backups: Annotated[
        int, Option(min=0, metavar="N", help="How many daily backups to keep; 0 makes none.")
    ] = 14,
    backup_folder: Annotated[
        Path | None,
        Option(metavar="DIR", file_okay=False, help="By default `backups` in the club's folder."),
    ] = None,
    data: Data = None,
    database_url: DatabaseUrl = None,
    lang: Lang = LOCALE_LANGUAGE,
) -> None:
    """Run the site, the API, the tables and the scheduler."""
    folder = data_folder(data)
    with listen(host, port) as listener, open_club(folder, database_url, catch_up=False) as club:
        kept_in = backup_folder.expanduser() if backup_folder else folder / "backups"
        backups = DailyBackups(club, kept_in, keep_backups)
        serve_site(club, listener, lang, address, backups=backups)
