from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from domain.faults import Fault
from sandayi.console import note, print_json, progress
from sandayi.options import LOCALE_LANGUAGE, Data, DatabaseUrl, Json, Lang, data_folder
from web.i18n import N_, translate
lazy from application.backups.restoring import restore_club
lazy from sandayi.receipt_lines import plain
lazy from sandayi.wiring import open_club
lazy from web.formats import time_text

_DONE = N_(
    "The club is restored as it was on %(time)s. Events: %(events)s. Passwords still work, "
    "but everyone is signed out, and all QR codes, tokens and the join code are revoked."
)
_LINK = N_("Open this link while the server is running. It works once, within a day.")
_SERVE = N_("From now on, add this to `sandayi serve` and the other commands:")
_PAUSED = N_("%(name)s is paused. Resume it at its console once the players are back.")
_FAULT = N_("Nothing was restored, because the backup's log fails its check:")


def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="A file that `backup` or `serve` made.")],
    address: Annotated[
        str, Option(metavar="URL", help="Where the site will be served.")
    ] = "http://127.0.0.1:8000",
    nothing_lost: Annotated[
        bool,
        Option(
            "--nothing-lost",
            help="For a move: no server has run the club since the backup, so hands in play go on.",
        ),
    ] = False,
    data: Data = None,
    database_url: DatabaseUrl = None,
    json: Json = False,
    lang: Lang = LOCALE_LANGUAGE,
) -> None:
    """Restore a backup into an empty club, on either kind of database."""
    folder, site = data_folder(data), address.rstrip("/")
    try:
        with progress(translate(lang, N_("Restoring"))) as show:
            made = restore_club(
                file.expanduser(), folder, database_url, open_club, show, nothing_lost
            )
    except Fault:
        note(translate(lang, _FAULT))
        raise
    with open_club(folder, database_url) as club:
        zone, admins = club.reads.settings.get().zone, club.reads.members.administrators()
        links = {one.handle: site + club.accounts.administrator_link(one) for one in admins}
        if set_up := club.accounts.set_up_link():
            links[""] = site + set_up
        unfinished = map(club.tournaments.state, club.reads.tournaments.unfinished())
        paused = {t.id: t.plan.name for t in unfinished if t.paused_at is not None}
    if json:
        print_json({"events": made.events, "backup_at": made.at, "links": links, "paused": paused})
        return
    print(translate(lang, _DONE, time=time_text(made.at, "when", zone, lang), events=made.events))
    for name in paused.values():
        print(translate(lang, _PAUSED, name=plain(name)))
    if data:
        print(translate(lang, _SERVE))
        print(f'  --data "{folder.resolve()}"')
    print(translate(lang, _LINK))
    for name, link in links.items():
        print(f"  {link}  {plain(name)}".rstrip())
