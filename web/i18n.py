"""The two languages. Source texts are English; `locale/zh_CN/*.po` hold the Chinese."""

from functools import cache
from pathlib import Path
from typing import Literal

lazy from babel.messages.pofile import read_po

Language = Literal["zh", "en"]

CATALOGUES = Path(__file__).parent / "locale" / "zh_CN"


def N_(text: str) -> str:
    """Marks a text for the catalogues without translating it yet."""
    return text


def translate(language: Language, text: str, /, **parameters: object) -> str:
    """Parameters fill the text's `%(name)s` fields."""
    return gettext(language, text) % parameters


def gettext(language: Language, text: str) -> str:
    return _chinese().get(text, text) if language == "zh" else text


def translated(language: Language, texts: dict[str, str]) -> dict[str, str]:
    return {key: gettext(language, text) for key, text in texts.items()}


def ngettext(language: Language, singular: str, plural: str, count: int) -> str:
    if language == "zh":
        return gettext(language, singular)
    return singular if count == 1 else plural


@cache
def _chinese() -> dict[str, str]:
    texts = {}
    for path in sorted(CATALOGUES.glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                if message.id and message.string:
                    texts[_singular(message.id)] = _singular(message.string)
    return texts


def _singular(forms: str | tuple[str, ...] | list[str]) -> str:
    return forms if isinstance(forms, str) else forms[0]
