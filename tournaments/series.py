"""Recurring events. They keep their time on the club's wall clock when daylight saving changes."""

from collections.abc import Iterator
from datetime import date, datetime, time
from itertools import islice, takewhile
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from dateutil import rrule
from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.errors import Malformed, Refused
from domain.events import Event
from domain.ids import derived_id
from tournaments.commands.life import MISSED_AFTER
from tournaments.plan import MINUTE, Plan, checked

SHOWN_AHEAD = 4
MOST_AHEAD = 60

_FREQUENCIES = {"day": rrule.DAILY, "week": rrule.WEEKLY, "month": rrule.MONTHLY}


class Recurrence(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`first` is on the wall clock. Weekly repeats on `weekdays` (Monday is 0), by default the
    first's own. Monthly keeps the first's place, such as the second Saturday; a fifth is the last.
    """

    first: Annotated[datetime, Meta(tz=False)]
    time_zone: str
    every: Literal["day", "week", "month"] = "week"
    interval: Annotated[int, Meta(ge=1, le=52)] = 1
    weekdays: tuple[Annotated[int, Meta(ge=0, le=6)], ...] = ()
    until: date | None = None

    def starts(self, since: int) -> Iterator[int]:
        weekdays: list[rrule.weekday] | None = None
        if self.every == "week":
            weekdays = [rrule.weekday(day) for day in self.weekdays or [self.first.weekday()]]
        elif self.every == "month":
            place = (self.first.day + 6) // 7
            weekdays = [rrule.weekday(self.first.weekday(), place if place < 5 else -1)]
        dates = rrule.rrule(
            _FREQUENCIES[self.every],  # type: ignore[arg-type]
            dtstart=self.first,
            interval=self.interval,
            byweekday=weekdays,
            until=datetime.combine(self.until, time.max) if self.until else None,
        )
        moments = (instant(local, self.time_zone) for local in dates)
        return (moment for moment in moments if moment >= since)


def instant(local: datetime, time_zone: str) -> int:
    """A time that the clocks skip comes an hour later; one that they repeat, the first time."""
    if not 2000 <= local.year < 3000:
        raise Malformed("bad_time", text=local.isoformat(" ", "minutes"))
    return round(local.replace(tzinfo=ZoneInfo(time_zone)).timestamp() * 1000)


class SeriesPlanned(Event, frozen=True):
    """The first plan or a new one. `dropped` are coming events that no longer fall on it."""

    topic = "series.planned.1"
    id: str
    plan: Plan
    recurrence: Recurrence
    dropped: tuple[str, ...] = ()


class OccurrenceScheduled(Event, frozen=True):
    """Stored before the tournament's announcement, so that a restart knows which is owed."""

    topic = "series.occurrence.1"
    tournament: str
    starts_at: int


class SeriesEnded(Event, frozen=True):
    topic = "series.ended.1"
    dropped: tuple[str, ...]


SERIES_EVENTS = (SeriesPlanned, OccurrenceScheduled, SeriesEnded)


class Series(Struct, frozen=True):
    id: str
    plan: Plan
    recurrence: Recurrence
    occurrences: dict[str, int] = {}  # Each tournament's start.
    dropped: tuple[str, ...] = ()
    ended: bool = False

    def coming(self, now: int) -> dict[str, int]:
        return {id: start for id, start in self.occurrences.items() if start > now}


def evolve_series(series: Series | None, event: Event) -> Series:
    if isinstance(event, SeriesPlanned):
        series = series or Series(event.id, event.plan, event.recurrence)
        return _without(
            replace(series, plan=event.plan, recurrence=event.recurrence), event.dropped
        )
    if series and isinstance(event, OccurrenceScheduled):
        return replace(series, occurrences=series.occurrences | {event.tournament: event.starts_at})
    if series and isinstance(event, SeriesEnded):
        return _without(replace(series, ended=True), event.dropped)
    raise ValueError(f"{event.topic} cannot happen to this series")


def plan_series(
    series: Series | None, id: str, plan: Plan, recurrence: Recurrence, now: int
) -> SeriesPlanned:
    plan = checked(plan)
    if recurrence.time_zone not in available_timezones():
        raise Malformed("unknown_time_zone", text=recurrence.time_zone[:60])
    if series and series.ended:
        raise Refused("series_ended")
    if series and (plan, recurrence) == (series.plan, series.recurrence):
        raise Refused("nothing_changes")
    if next(recurrence.starts(now - MISSED_AFTER), None) is None:
        raise Refused("never_occurs")
    coming = series.coming(now) if series else {}
    last = max(coming.values(), default=now)
    kept = set(takewhile(lambda start: start <= last, recurrence.starts(now)))
    dropped = tuple(id for id, start in coming.items() if start not in kept)
    return SeriesPlanned(id, plan, recurrence, dropped)


def end_series(series: Series, now: int) -> SeriesEnded:
    if series.ended:
        raise Refused("series_ended")
    return SeriesEnded(tuple(series.coming(now)))


def due_occurrences(series: Series, now: int) -> list[OccurrenceScheduled]:
    """The next few, and any whose registration should be open. Missed dates are skipped."""
    if series.ended:
        return []
    opens_by = now + series.plan.registration_minutes * MINUTE
    ahead = islice(series.recurrence.starts(now - MISSED_AFTER), MOST_AHEAD)
    wanted = [start for n, start in enumerate(ahead) if n < SHOWN_AHEAD or start <= opens_by]
    missing = sorted(set(wanted) - set(series.occurrences.values()))
    return [
        OccurrenceScheduled(derived_id("t", f"{series.id} {number}"), start)
        for number, start in enumerate(missing, len(series.occurrences) + len(series.dropped))
    ]


def _without(series: Series, dropped: tuple[str, ...]) -> Series:
    kept = {id: start for id, start in series.occurrences.items() if id not in dropped}
    return replace(series, occurrences=kept, dropped=series.dropped + dropped)
