"""Recurring events. They keep their time on the club's wall clock when daylight saving changes."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from itertools import islice, takewhile
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from dateutil import rrule
from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.club import check_time_zone
from domain.errors import Malformed, Refused
from domain.events import Event
from domain.ids import derived_id
from tournaments.commands.life import MISSED_AFTER
from tournaments.plan import MINUTE, Plan, checked
from tournaments.state import BEFORE_START, Tournament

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
            dtstart=self._shortly_before(since),
            interval=self.interval,
            byweekday=weekdays,
            until=datetime.combine(self.until, time.max) if self.until else None,
        )
        moments = (instant(local, self.time_zone) for local in dates)
        return (moment for moment in moments if moment >= since)

    def _shortly_before(self, since: int) -> datetime:
        """A date to count from in place of `first`, which may be thousands of events ago."""
        if self.every == "month":
            return self.first
        step = timedelta(days=self.interval * (7 if self.every == "week" else 1))
        passed = timedelta(milliseconds=since - instant(self.first, self.time_zone))
        return self.first + step * max(passed // step - 2, 0)

    def day_of(self, start: int) -> date:
        return datetime.fromtimestamp(start / 1000, ZoneInfo(self.time_zone)).date()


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
    """`edition` rises with each new plan, so that a stale form cannot undo one."""

    id: str
    plan: Plan
    recurrence: Recurrence
    occurrences: dict[str, int] = {}  # Each tournament's start, as the series set it.
    dropped: tuple[str, ...] = ()
    ended: bool = False
    edition: int = 0

    def coming(self, now: int) -> dict[str, int]:
        return {id: start for id, start in self.occurrences.items() if start > now}

    def awaited(self, tournaments: Iterable[Tournament], now: int) -> dict[str, int]:
        """Its events that are still to come, with the starts that they have now."""
        own = (t for t in tournaments if t.id in self.occurrences and t.status in BEFORE_START)
        return {
            t.id: t.starts_at for t in sorted(own, key=lambda t: t.starts_at) if t.starts_at > now
        }


def evolve_series(series: Series | None, event: Event) -> Series:
    if isinstance(event, SeriesPlanned):
        if series is None:
            return Series(event.id, event.plan, event.recurrence)
        series = replace(series, plan=event.plan, recurrence=event.recurrence)
        return _without(replace(series, edition=series.edition + 1), event.dropped)
    if series and isinstance(event, OccurrenceScheduled):
        return replace(series, occurrences=series.occurrences | {event.tournament: event.starts_at})
    if series and isinstance(event, SeriesEnded):
        return _without(replace(series, ended=True), event.dropped)
    raise ValueError(f"{event.topic} cannot happen to this series")


def plan_series(id: str, plan: Plan, recurrence: Recurrence, now: int) -> SeriesPlanned:
    plan = checked(plan)
    check_time_zone(recurrence.time_zone)
    if next(recurrence.starts(now - MISSED_AFTER), None) is None:
        raise Refused("never_occurs")
    return SeriesPlanned(id, plan, recurrence)


def replan_series(
    series: Series,
    plan: Plan,
    recurrence: Recurrence,
    edition: int,
    tournaments: Iterable[Tournament],
    now: int,
) -> SeriesPlanned:
    """An event that was cancelled, moved or started by itself is not dropped, and keeps its day."""
    if series.ended:
        raise Refused("series_ended")
    planned = plan_series(series.id, plan, recurrence, now)
    if (planned.plan, recurrence) == (series.plan, series.recurrence):
        raise Refused("nothing_changes")
    if edition != series.edition:
        raise Refused("edited_meanwhile")
    awaited = series.awaited(tournaments, now)
    unmoved = {id: start for id, start in awaited.items() if start == series.occurrences[id]}
    last = max(unmoved.values(), default=now)
    kept = set(takewhile(lambda start: start <= last, recurrence.starts(now)))
    return replace(planned, dropped=tuple(id for id in unmoved if unmoved[id] not in kept))


def end_series(series: Series, tournaments: Iterable[Tournament], now: int) -> SeriesEnded:
    if series.ended:
        raise Refused("series_ended")
    # `coming` also has any whose announcement is still owed.
    return SeriesEnded(tuple(series.coming(now) | series.awaited(tournaments, now)))


def due_occurrences(series: Series, now: int) -> list[OccurrenceScheduled]:
    """The next few, and any whose registration should be open. Missed dates are skipped, and so
    is a day that already has an event at another hour."""
    if series.ended:
        return []
    opens_by, day_of = now + series.plan.registration_minutes * MINUTE, series.recurrence.day_of
    ahead = list(islice(series.recurrence.starts(now - MISSED_AFTER), MOST_AHEAD))
    wanted = [start for n, start in enumerate(ahead) if n < SHOWN_AHEAD or start <= opens_by]
    held = set(series.occurrences.values())
    taken = set(map(day_of, held.difference(ahead)))
    missing = sorted(start for start in set(wanted) - held if day_of(start) not in taken)
    return [
        OccurrenceScheduled(derived_id("t", f"{series.id} {number}"), start)
        for number, start in enumerate(missing, len(series.occurrences) + len(series.dropped))
    ]


def _without(series: Series, dropped: tuple[str, ...]) -> Series:
    kept = {id: start for id, start in series.occurrences.items() if id not in dropped}
    return replace(series, occurrences=kept, dropped=series.dropped + dropped)
