"""What a director did to one date of a series survives what is later done to the series."""

from datetime import datetime

import pytest
from msgspec.structs import replace

from tests.clock import DAY, HOUR
from tests.directing.desk import SATURDAY_AT_TWO
from tests.events import plan_for, settle
from tournaments.commands.life import Cancel, Replan
from tournaments.series import Recurrence

pytestmark = pytest.mark.anyio

WEEK = 7 * DAY
AT_TWO = Recurrence(first=datetime.fromisoformat("2027-01-02 14:00"), time_zone="Asia/Shanghai")
AT_THREE = replace(AT_TWO, first=AT_TWO.first.replace(hour=15))


def coming(club):
    """Each coming event's start, from the first Saturday at two."""
    events = club.reads.tournaments.in_period("coming").items
    return [event.starts_at - SATURDAY_AT_TWO for event in events]


@pytest.fixture
async def series(club):
    return await club.calendar.plan(plan_for(), AT_TWO, None)


@pytest.fixture
def first(club, series):
    return next(iter(club.calendar.state(series).occurrences))


async def postpone_past_its_time(club, id):
    await club.tournaments.execute(id, Replan(plan_for(), SATURDAY_AT_TWO + 2 * DAY), None)
    club.clock.advance(SATURDAY_AT_TWO + DAY - club.clock.now())
    await settle(club)


async def test_ending_a_series_cancels_a_postponed_date(club, series, first):
    await postpone_past_its_time(club, first)
    assert club.calendar.coming(series)[first] == SATURDAY_AT_TWO + 2 * DAY

    await club.calendar.end(series, "p")
    assert coming(club) == []


async def test_a_postponed_date_follows_a_new_plan(club, series, first):
    await postpone_past_its_time(club, first)
    await club.calendar.replan(series, plan_for(name="例赛"), AT_TWO, "p")
    assert club.tournaments.state(first).plan.name == "例赛"


async def test_a_new_hour_does_not_bring_back_a_cancelled_date(club, series, first):
    await club.tournaments.execute(first, Cancel("元旦放假"), None)

    for edition, (recurrence, later) in enumerate([(AT_THREE, HOUR), (AT_TWO, 0)]):
        await club.calendar.replan(series, plan_for(), recurrence, "p", edition)
        assert coming(club) == [weeks * WEEK + later for weeks in (1, 2, 3)]


async def test_a_new_hour_leaves_a_postponed_date_where_it_was_put(club, series, first):
    await club.tournaments.execute(first, Replan(plan_for(), SATURDAY_AT_TWO + DAY), None)
    await club.calendar.replan(series, plan_for(), AT_THREE, "p")
    assert coming(club) == [DAY, *(weeks * WEEK + HOUR for weeks in (1, 2, 3))]
