"""When an event is held: the form's date fields, and the limits on any time from outside."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from itertools import islice

from domain.club import ClubSettings
from domain.errors import Malformed
from tournaments.commands.life import MISSED_AFTER
from tournaments.plan import DAY_IN_MINUTES, MINUTE
from tournaments.series import SHOWN_AHEAD, Recurrence, instant
from web.formats import moment
from web.inputs import choice, choices, kinds_in, number, plain

MOST_YEARS_AHEAD = 5
ONCE = "once"

_RECURRENCE = kinds_in(Recurrence)
_A_SATURDAY_AFTERNOON = datetime.fromisoformat("2000-01-01T14:00")

# A one-off event's start, or a series' dates.
When = int | Recurrence


def within_reach(when: When, now: int) -> None:
    # The zone is checked when the series is planned, and a few hours make no difference here.
    first = instant(when.first, "UTC") if isinstance(when, Recurrence) else when
    if first > now + MOST_YEARS_AHEAD * 366 * DAY_IN_MINUTES * MINUTE:
        raise Malformed("start_too_far", years=MOST_YEARS_AHEAD)


def next_dates(when: When, now: int) -> list[int]:
    if isinstance(when, Recurrence):
        return list(islice(when.starts(now - MISSED_AFTER), SHOWN_AHEAD))
    return [when] if when >= now - MISSED_AFTER else []


def next_time_like(earlier: int | None, now: int, settings: ClubSettings) -> int:
    """The coming time on the same weekday and at the same hour, after `earlier` too."""
    model = _A_SATURDAY_AFTERNOON if earlier is None else _local(earlier, settings)
    since = _local(max(now, earlier or now), settings)
    start = datetime.combine(
        since + timedelta((model.weekday() - since.weekday()) % 7), model.time()
    )
    return instant(start if start > since else start + timedelta(7), settings.time_zone)


def when_values(when: When, settings: ClubSettings) -> dict[str, str]:
    values = {"every": ONCE, "interval": "1", "until": ""}
    if isinstance(when, Recurrence):
        first, until = when.first, str(when.until or "")
        values = {"every": when.every, "interval": str(when.interval), "until": until}
        values |= {f"weekday{day}": "true" for day in when.weekdays}
    else:
        first = _local(when, settings)
    return values | {"date": f"{first:%Y-%m-%d}", "time": f"{first:%H:%M}"}


def when_in(form: Mapping[str, str], settings: ClubSettings, now: int) -> When:
    first = datetime.combine(_date(form, "date"), _time(form))
    when: When = instant(first, settings.time_zone)
    if (every := form.get("every", ONCE)) != ONCE:
        when = Recurrence(
            first=first,
            time_zone=settings.time_zone,
            every=choice(every, "every", choices(_RECURRENCE["every"])),
            interval=number(form.get("interval", ""), "interval", _RECURRENCE["interval"]),
            weekdays=tuple(d for d in range(7) if every == "week" and form.get(f"weekday{d}")),
            until=_date(form, "until") if plain(form.get("until", "")) else None,
        )
    within_reach(when, now)
    return when


def _local(at: int, settings: ClubSettings) -> datetime:
    return moment(at, settings.zone).replace(tzinfo=None)


def _date(form: Mapping[str, str], input: str) -> date:
    try:
        day = date.fromisoformat(plain(form.get(input, "")))
    except ValueError:
        day = date.min
    if not 2000 <= day.year < 3000:
        raise Malformed("date_needed", input=input)
    return day


def _time(form: Mapping[str, str]) -> time:
    try:
        hour, minute = plain(form.get("time", "")).split(":")
        return time(int(hour), int(minute))
    except ValueError, OverflowError:
        raise Malformed("time_needed", input="time") from None
