"""Numbers and times as readers see them."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta, tzinfo
from fractions import Fraction
from functools import cache

from babel import Locale
from babel.dates import get_timezone_name, parse_pattern

from web.i18n import Language

MINUS = "−"
TIME_PATTERNS = {
    "when": {"zh": "y年M月d日 HH:mm", "en": "d MMM y, HH:mm"},
    "day": {"zh": "y年M月d日 EEE", "en": "EEE d MMM y"},
    "clock": {"zh": "HH:mm", "en": "HH:mm"},
    "second": {"zh": "HH:mm:ss", "en": "HH:mm:ss"},
}

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LOCALES = {language: Locale(language) for language in ("zh", "en")}  # Slow to find by name.


def number(value: int | Fraction) -> str:
    """To two decimal places at most: 29/6 is 4.83."""
    whole, hundredths = divmod(abs(round(value * 100)), 100)
    sign = MINUS if value < 0 and (whole or hundredths) else ""
    return f"{sign}{whole:,}.{hundredths:02}".rstrip("0").rstrip(".")


def signed(value: int | Fraction) -> str:
    return ("+" if round(value * 100) > 0 else "") + number(value)


def sentences(parts: Iterable[str], language: Language) -> str:
    """A Chinese full stop brings its own space."""
    return (" " if language == "en" else "").join(filter(None, parts))


@cache
def zone_name(zone: tzinfo, language: Language) -> str:
    return get_timezone_name(zone, locale=_LOCALES[language])


def moment(at: int, zone: tzinfo) -> datetime:
    return (_EPOCH + timedelta(milliseconds=at)).astimezone(zone)


def time_text(at: int, style: str, zone: tzinfo, language: Language) -> str:
    return date_text(moment(at, zone), TIME_PATTERNS[style][language], language)


def date_text(when: date, pattern: str, language: Language) -> str:
    return parse_pattern(pattern).apply(when, _LOCALES[language])
