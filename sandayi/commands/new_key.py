from typing import Annotated

from typer import Option

from sandayi.options import LOCALE_LANGUAGE, Data, DatabaseUrl, Lang, data_folder
from web.i18n import N_, translate
lazy from application.hosting import sole_host
lazy from application.log.backend import require_club
lazy from domain.seals import fingerprint
lazy from sandayi.wiring import open_club

_DONE = N_(
    "The log is sealed, as it stands, with a new key. Its fingerprint is %(fingerprint)s. "
    "Tell the players, and back the key up."
)


def new_key(
    reason: Annotated[str, Option(help="Why. It stays in the log, and `verify` always shows it.")],
    data: Data = None,
    database_url: DatabaseUrl = None,
    lang: Lang = LOCALE_LANGUAGE,
) -> None:
    """Carry on with a new signing key, after the old one was lost or the log was tampered with."""
    folder = data_folder(data)
    require_club(folder, database_url)
    with open_club(folder, database_url, catch_up=False) as club, sole_host(club.databases):
        key = club.sealer.replace_key(reason)
    print(translate(lang, _DONE, fingerprint=fingerprint(key.public)))
