from pathlib import Path
from typing import Annotated

from typer import Argument

from domain.faults import Fault
from sandayi.console import note, print_json, progress
from sandayi.options import LOCALE_LANGUAGE, Data, DatabaseUrl, Json, Lang, data_folder
from web.i18n import N_, translate
lazy from application.backups.making import existing_club
lazy from application.clock import Clock

_DONE = N_(
    "The club is backed up in %(path)s. Events: %(events)s. "
    "The file holds the signing key and unopened deals, so keep it from everyone."
)
_FAULT = N_("No backup was made, because the club's log fails its check:")


def backup(
    file: Annotated[Path, Argument(metavar="FILE", help="The file to write, such as club.zip.")],
    data: Data = None,
    database_url: DatabaseUrl = None,
    json: Json = False,
    lang: Lang = LOCALE_LANGUAGE,
) -> None:
    """Write the whole club, key included, to one file. Play can go on meanwhile."""
    try:
        with (
            existing_club(data_folder(data), database_url) as club,
            progress(translate(lang, N_("Backing up"))) as show,
        ):
            made = club.back_up(file.expanduser(), Clock().now(), show)
    except Fault:
        note(translate(lang, _FAULT))
        raise
    if json:
        print_json({"events": made.events, "backup_at": made.at})
    else:
        print(translate(lang, _DONE, path=str(file), events=made.events))
