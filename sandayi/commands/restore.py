from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from domain.faults import Fault
from sandayi.console import note, print_json, progress
from sandayi.options import LOCALE_LANGUAGE, Data, DatabaseUrl, Json, Lang, data_folder
from web.i18n import N_, translate

_DONE = N_(
    "The club is restored as it was on %(time)s. Events: %(events)s. Passwords still work, "
    "but everyone is signed out, and all QR codes, tokens and the join code are revoked."
)
_LINK = N_("Open this link while the server is running. It works once, within a day.")
_FAULT = N_("Nothing was restored, because the backup's log fails its check:")


def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="A file that `backup` or `serve` made.")],
    address: Annotated[
        str, Option(metavar="URL", help="Where the site will be served.")
    ] = "http://127.0.0.1:8000",
    data: Data = None,
    database_url: DatabaseUrl = None,
    json: Json = False,
    lang: Lang = LOCALE_LANGUAGE,
) -> None:
    """Restore a backup into an empty club, on either kind of database."""
    from application.backups.restoring import restore_club
    from sandayi.receipt_lines import plain
    from sandayi.wiring import open_club
    from web.formats import time_text

    folder, site = data_folder(data), address.rstrip("/")
    try:
        with progress(translate(lang, N_("Restoring"))) as show:
            made = restore_club(file.expanduser(), folder, database_url, open_club, show)
    except Fault:
        note(translate(lang, _FAULT))
        raise
    with open_club(folder, database_url) as club:
        zone, admins = club.reads.settings.get().zone, club.reads.members.administrators()
        links = {one.handle: site + club.accounts.administrator_link(one) for one in admins}
        if set_up := club.accounts.set_up_link():
            links[""] = site + set_up
    if json:
        print_json({"events": made.events, "backup_at": made.at, "links": links})
        return
    print(translate(lang, _DONE, time=time_text(made.at, "when", zone, lang), events=made.events))
    print(translate(lang, _LINK))
    for name, link in links.items():
        print(f"  {link}  {plain(name)}".rstrip())
