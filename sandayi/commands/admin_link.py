from typing import Annotated

from typer import Argument, Option

from domain.errors import Refused
from sandayi.console import note
from sandayi.options import LOCALE_LANGUAGE, Data, DatabaseUrl, Lang, data_folder
from web.i18n import translate
lazy from application.log.backend import require_club
lazy from projections.players import folded
lazy from sandayi.wiring import open_club


def admin_link(
    name: Annotated[
        str | None, Argument(help="Which administrator, if the club has several.")
    ] = None,
    address: Annotated[
        str, Option(metavar="URL", help="Where the site is served.")
    ] = "http://127.0.0.1:8000",
    data: Data = None,
    database_url: DatabaseUrl = None,
    lang: Lang = LOCALE_LANGUAGE,
) -> None:
    """Print a one-time sign-in link for an administrator who is locked out."""
    folder = data_folder(data)
    require_club(folder, database_url)
    with open_club(folder, database_url) as club:
        path = club.accounts.set_up_link()
        if path is None:
            everyone = club.reads.members.administrators()
            meant = [one for one in everyone if not name or folded(one.handle) == folded(name)]
            if len(meant) != 1:
                names = ", ".join(one.handle for one in everyone)
                raise Refused("which_administrator", names=names)
            path = club.accounts.administrator_link(meant[0])
    note(
        translate(lang, "Open this link while the server is running. It works once, within a day.")
    )
    print(address.rstrip("/") + path)
