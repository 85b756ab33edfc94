"""An edit form remembers what it first showed, so that two directors' changes can both be kept."""

from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from msgspec import Struct

from web.directing.plan_form import Values
from web.results.forms import whole_number

_WEEKDAYS = {f"weekday{day}": "" for day in range(7)}


class Meanwhile(Struct, frozen=True):
    """The fields that others `changed`, and their values where this director's would win."""

    changed: list[str]
    overruled: Values


def as_opened(values: Values, edition: int) -> Values:
    return values | {"edition": str(edition), "shown": urlencode(values)}


def edition_in(form: Mapping[str, str]) -> int:
    return whole_number(form, "edition") or 0


def merged(form: Mapping[str, str], current: Values) -> tuple[Values, Meanwhile]:
    """The `current` form with this director's changes."""
    shown = dict(parse_qsl(form.get("shown", "")))
    names = [name for name in current | _WEEKDAYS if name not in ("edition", "shown")]

    def changed_in(values: Mapping[str, str]) -> list[str]:
        # A browser sends line ends of its own, and nothing for a box that is not ticked.
        return [
            name
            for name in names
            if values.get(name, "").splitlines() != shown.get(name, "").splitlines()
        ]

    both = current | {name: form.get(name, "") for name in changed_in(form)}
    changed = changed_in(current)
    theirs = {name: current.get(name, "") for name in changed}
    overruled = {name: value for name, value in theirs.items() if value != both.get(name, "")}
    return {name: value for name, value in both.items() if value}, Meanwhile(changed, overruled)
