"""The options that commands share. A command declares them like this:

def ranks(data: Data = None, database_url: DatabaseUrl = None, lang: Lang = LOCALE_LANGUAGE)
"""

import locale
import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option
lazy from platformdirs import user_data_path

from web.i18n import Language


def _locale_language() -> Language:
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, named), None) or locale.setlocale(locale.LC_CTYPE)
    return "zh" if chosen.lower().startswith(("zh", "chinese")) else "en"


LOCALE_LANGUAGE = _locale_language()

Data = Annotated[
    Path | None,
    Option(
        "--data",
        envvar="SANDAYI_DATA",
        metavar="DIR",
        file_okay=False,
        help="The club's folder; by default the platform's folder for user data.",
    ),
]
DatabaseUrl = Annotated[
    str | None,
    Option(
        "--database-url",
        envvar="SANDAYI_DATABASE_URL",
        metavar="URL",
        help="postgresql://… keeps everything but the signing key in PostgreSQL.",
    ),
]
Json = Annotated[bool, Option("--json", help="Print JSON alone on standard output.")]
Lang = Annotated[
    Language, Option("--lang", envvar="SANDAYI_LANG", help="The language of messages.")
]
RecordFile = Annotated[
    str, Argument(metavar="FILE", help="A file of hand records; - is standard input.")
]


def data_folder(chosen: Path | None) -> Path:
    if chosen:
        return chosen.expanduser()
    return user_data_path("sandayi", appauthor=False)
