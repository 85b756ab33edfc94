"""Filters for the dates in calendars and series."""

from datetime import date

from babel.dates import get_day_names
from jinja2 import pass_context
from jinja2.runtime import Context

from web.formats import TIME_PATTERNS, date_text, moment
from web.i18n import Language
from web.templating import in_readers_language


@pass_context
def _leaf(context: Context, at: int) -> list[str]:
    """The year, month, day and weekday, as on a tear-off calendar."""
    visit = context["visit"]
    return date_text(moment(at, visit.settings.zone), "y|MMM|d|EEE", visit.language).split("|")


def _weekday_name(language: Language, day: int) -> str:
    return str(get_day_names("wide", locale=language)[day])


def _calendar_date(language: Language, day: date) -> str:
    return date_text(day, TIME_PATTERNS["day"][language], language)


DATE_FILTERS = {
    "leaf": _leaf,
    "weekday_name": in_readers_language(_weekday_name),
    "calendar_date": in_readers_language(_calendar_date),
}
