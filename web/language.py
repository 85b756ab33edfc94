"""Which language a request is answered in."""

import re

from fastapi.requests import HTTPConnection

from web.i18n import Language

# The name of both the query parameter and the cookie that remembers it.
CHOICE = "lang"

_LANGUAGES: dict[str | None, Language] = {"zh": "zh", "en": "en"}
_ACCEPTED = re.compile(r"(?:^|,)\s*(zh|en)\b[\w-]*\s*(?:;\s*q=([01](?:\.\d*)?))?")


def chosen_in_address(connection: HTTPConnection) -> Language | None:
    return _LANGUAGES.get(connection.query_params.get(CHOICE))


def language_of(connection: HTTPConnection) -> Language:
    """The switch's choice, else the one that the browser prefers, else Chinese."""
    chosen = chosen_in_address(connection) or _LANGUAGES.get(connection.cookies.get(CHOICE))
    accepted = _ACCEPTED.findall(connection.headers.get("accept-language", "").lower())
    weighed = [(float(weight or 1), name) for name, weight in accepted]
    _, preferred = max([(0.0, "zh"), *weighed], key=lambda pair: pair[0])
    return chosen or _LANGUAGES[preferred]
