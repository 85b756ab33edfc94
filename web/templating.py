"""Jinja2, with the filters and functions that every template and macro has.

Filters: `number`, `signed`; for milliseconds from 1970, `when`, `day`, `clock` and `second`;
for ids, `game_name`, `outcome_name`, `title_name`, `card_name`, `rule_name`, `rule_value`,
`status_name`, `entrant_status_name`, `format_name`, `scoring_name`, `tie_break_name`, `line_name`,
`source_name`, `answer_name`; `zone_name`; `explained` for a problem; `zipped` to pair values with
labels; `sentences` to join some.
Functions: `_`, `ngettext`, `static(name)`, `here(**query)`, and `ui`, the macros of `ui.html`.
"""

from collections.abc import Callable
from contextvars import ContextVar
from datetime import tzinfo
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from markupsafe import Markup, escape
from starlette.datastructures import URL

from web import formats
from web.assets import static_url
from web.i18n import Language, gettext, ngettext
from web.language import CHOICE
from web.wording import explain
from web.wording import hands as words
from web.wording import results as result_words
from web.wording import tournaments as tournament_words

TEMPLATES = Path(__file__).parent / "templates"


class Reader(NamedTuple):
    language: Language
    zone: tzinfo
    url: URL


# Not in the template's context, which imported macros cannot see.
_reader: ContextVar[Reader] = ContextVar("reader")


def render(template: str, reader: Reader, context: dict[str, Any]) -> str:
    token = _reader.set(reader)
    try:
        return environment.get_template(template).render(context)
    finally:
        _reader.reset(token)


def in_readers_language(word: Callable[..., Any]) -> Callable[..., Any]:
    """Makes `word(language, ...)` fit to be a filter."""
    return lambda *arguments, **named: word(_reader.get().language, *arguments, **named)


def _say(text: str, /, **parameters: object) -> Markup:
    """In place of Jinja's i18n extension, which calls through the context thrice for each text."""
    return Markup(gettext(_reader.get().language, text)) % parameters


def _say_counted(singular: str, plural: str, count: int, /, **parameters: object) -> Markup:
    text = ngettext(_reader.get().language, singular, plural, count)
    return Markup(text) % ({"num": count} | parameters)


def _here(**query: object) -> str:
    """A link to this page with some query parameters changed."""
    return "?" + _reader.get().url.remove_query_params(CHOICE).include_query_params(**query).query


def _time_filter(style: str) -> Callable[[int], str]:
    return lambda at: formats.time_text(at, style, _reader.get().zone, _reader.get().language)


def _worded(word: Callable[..., str]) -> Callable[..., str]:
    """Asks for the context, or Jinja would apply it to a literal once, in the first language."""
    return pass_context(lambda _context, *arguments: word(*arguments, _reader.get().language))


def _name_filter(names: dict[str, str]) -> Callable[..., str]:
    return _worded(lambda id, language: gettext(language, names[id]))


environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_json = msgspec.json.Encoder(enc_hook=Markup.unescape)  # `_()` gives markup.
environment.policies["json.dumps_function"] = lambda value, **_: _json.encode(value).decode()
environment.globals |= {"_": _say, "ngettext": _say_counted}
environment.filters |= {"number": formats.number, "signed": formats.signed}
environment.filters |= {style: _time_filter(style) for style in formats.TIME_PATTERNS}
environment.filters |= {
    "game_name": _name_filter(words.GAMES),
    "outcome_name": _name_filter(words.OUTCOMES),
    "title_name": _name_filter(words.TITLES),
    "rule_name": _name_filter(words.HOUSE_RULES),
    "status_name": _name_filter(tournament_words.STATUSES),
    "entrant_status_name": _name_filter(tournament_words.ENTRANT_STATUSES),
    "format_name": _name_filter(tournament_words.FORMATS),
    "scoring_name": _name_filter(tournament_words.SCORINGS),
    "tie_break_name": _name_filter(tournament_words.DECIDERS),
    "line_name": _name_filter(tournament_words.LINE_KINDS),
    "source_name": _name_filter(result_words.SOURCES),
    "answer_name": _name_filter(result_words.ANSWERS),
    "explained": _worded(explain),
    "zone_name": _worded(formats.zone_name),
    "sentences": _worded(
        lambda parts, language: Markup(formats.sentences(map(escape, parts), language))
    ),
    "zipped": lambda values, labels: list(zip(values, labels, strict=True)),
    "card_name": _worded(words.card_name),
    "rule_value": _worded(words.rule_value),
}
environment.globals |= {"static": static_url, "here": _here, "result_words": result_words}
environment.globals["ui"] = environment.get_template("ui.html").module
