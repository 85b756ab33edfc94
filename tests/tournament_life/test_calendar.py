"""Recurring events and the scheduler, on real stores."""

from datetime import UTC, date, datetime
from itertools import islice

import pytest
from msgspec.structs import replace

from domain.errors import Refused
from sandayi.wiring import open_club
from tests.accounts.people import new_person
from tests.clock import DAY, HOUR, MINUTE, FakeClock
from tests.disputes.hearing import rule
from tests.events import add_players, announce, plan_for, play_until, played_tournament, settle
from tests.views import assert_equal_to_rebuild, open_hands
from tournaments.commands.paper import StopTables
from tournaments.commands.roster import Leave, Reinstate
from tournaments.plan import Stage
from tournaments.series import Recurrence

pytestmark = pytest.mark.anyio


def local(text):
    return datetime.fromisoformat(text)


SATURDAYS = Recurrence(first=local("2027-01-02 14:00"), time_zone="Asia/Shanghai")


def in_utc(recurrence, count):
    starts = islice(recurrence.starts(0), count)
    return [f"{datetime.fromtimestamp(at / 1000, UTC):%m-%d %H:%M}" for at in starts]


def coming(club):
    return club.reads.tournaments.in_period("coming").items


@pytest.fixture
def club(either_club):
    return either_club


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ("2027-03-13 14:00", ["03-13 19:00", "03-20 18:00"]),
        ("2027-03-07 02:30", ["03-07 07:30", "03-14 07:30"]),  # 02:30 does not happen that night.
        ("2027-10-31 01:30", ["10-31 05:30", "11-07 05:30"]),  # 01:30 happens twice.
    ],
)
def test_the_wall_clock_time_holds_across_daylight_saving(first, expected):
    assert in_utc(Recurrence(first=local(first), time_zone="America/New_York"), 2) == expected


def test_monthly_keeps_the_weekday_and_a_series_can_end():
    monthly = replace(SATURDAYS, first=local("2027-01-30 14:00"), every="month")
    assert in_utc(monthly, 3) == ["01-30 06:00", "02-27 06:00", "03-27 06:00"]
    twice_a_week = replace(SATURDAYS, weekdays=(2, 5), until=date(2027, 1, 9))
    assert in_utc(twice_a_week, 9) == ["01-02 06:00", "01-06 06:00", "01-09 06:00"]


async def test_a_series_runs_its_events_and_keeps_a_season_table(club):
    plan = plan_for(stages=[Stage(rounds=1, hands=2)])
    series, players = await club.calendar.plan(plan, SATURDAYS, None), await add_players(club, 4)
    places = []
    for _ in range(2):
        event = coming(club)[0]
        for player in players:
            await club.tournaments.enter(event.id, player, None, by_director=True)
        club.clock.advance(event.starts_at - club.clock.now())
        await play_until(club, event.id, "final", step=10 * MINUTE)
        places += club.reads.standings.all(event.id)
        assert len(coming(club)) == 4

    def season():
        followed = club.reads.series.season(series).items
        assert_equal_to_rebuild(club)
        return {row.player: row.points for row in followed}

    expected = {p: sum(5 - row.place for row in places if row.player == p) for p in players}
    assert season() == expected

    winner, director = places[-4], await new_person(club, "裁判", "director")
    await rule(club, event.id, director, "penalty", player=winner.player, points=9_999)
    assert season()[winner.player] == expected[winner.player] - 3
    await rule(club, event.id, director, "reverse", reverses=1)
    assert season() == expected


async def test_changing_a_series_changes_its_coming_events(club):
    series = await club.calendar.plan(plan_for(), SATURDAYS, None)
    before = coming(club)
    await club.calendar.replan(series, plan_for(name="双周赛"), replace(SATURDAYS, interval=2), "p")
    assert [event.id for event in coming(club)[:2]] == [before[0].id, before[2].id]
    assert [event.name for event in coming(club)] == ["双周赛"] * 4
    assert club.tournaments.state(before[1].id).cancelled.cause == "series_changed"
    await club.calendar.end(series, "p")
    club.clock.advance(DAY)
    await settle(club)
    assert coming(club) == []


async def test_a_form_sent_twice_announces_once(club):
    for create, when in ((club.calendar.plan, SATURDAYS), (club.tournaments.announce, 2 * 10**12)):
        await create(plan_for(), when, None, key="form 1")
        with pytest.raises(Refused, match="already_announced"):
            await create(plan_for(), when, None, key="form 1")
    assert len(coming(club)) == 5


@pytest.mark.parametrize("ticks_between_restarts", [1, 2])
async def test_restarts_do_what_is_due_exactly_once(tmp_path, database_url, ticks_between_restarts):
    clock, plan = FakeClock(), plan_for(protest_minutes=0, stages=[Stage(rounds=2, hands=1)])
    with open_club(tmp_path, database_url, clock) as club:
        await club.calendar.plan(plan, SATURDAYS, None)
        id = await announce(club, plan, await add_players(club, 7))
    clock.advance(HOUR)
    for _ in range(40):
        with open_club(tmp_path, database_url, clock) as club:
            await club.scheduler.resume()
            for _ in range(ticks_between_restarts):
                await club.scheduler.tick()
            club.tables.close()  # In mid-hand.
            await club.writer.idle()
            if club.tournaments.state(id).rounds[1:]:
                break
    with open_club(tmp_path, database_url, clock) as club:
        await club.scheduler.resume()
        t = await play_until(club, id, "final")
        topics = [entry.event.topic for entry in club.store.read(id)]
        assert [topics.count(f"tournament.{x}.1") for x in ("started", "round_started")] == [1, 2]
        assert [table.boards_done for round in t.rounds for table in round.tables] == [1] * 4
        assert len(open_hands(club)) == topics.count("tournament.result.1")
        assert len(coming(club)) == 4


async def test_a_person_plays_in_one_running_tournament_at_a_time(club):
    people, plan = await add_players(club, 5, bot=False), plan_for(min_players=1)
    first, second = await announce(club, plan, people[:4]), await announce(club, plan, people[3:])
    club.clock.advance(HOUR)
    await settle(club)
    states = [club.tournaments.state(id).entrants[people[3]].status for id in (first, second)]
    assert states == ["playing", "no_show"]
    with pytest.raises(Refused, match="playing_elsewhere"):
        await club.tournaments.enter(second, people[3], None, by_director=True)


async def test_whoever_is_playing_elsewhere_is_absent_from_the_head_count(club):
    people = await add_players(club, 8, bot=False)
    await announce(club, plan_for(), people[:4], starts_in=0)
    short = await announce(club, plan_for(), people[3:7], starts_in=MINUTE)
    full = await announce(club, plan_for(max_players=4), people[3:], starts_in=MINUTE)
    await settle(club)
    club.clock.advance(MINUTE)
    await settle(club)

    assert club.tournaments.state(short).cancelled.cause == "too_few_players"
    assert [one.player for one in club.tournaments.state(full).ranked("playing")] == people[4:]


async def test_a_past_disqualification_is_lifted_while_the_player_plays_elsewhere(club):
    people = await add_players(club, 4, bot=False)
    plan = plan_for(venue="hall", stages=[Stage(rounds=1)])
    past = await announce(club, plan, people, starts_in=0)
    await settle(club)
    await club.tournaments.execute(past, StopTables(1), None)
    await settle(club)
    await club.tournaments.execute(past, Leave(people[0], "disqualified", "作弊"), None)
    await announce(club, plan, people, starts_in=0)
    await settle(club)

    t = await club.tournaments.execute(past, Reinstate(people[0]), None)
    assert t.entrants[people[0]].status == "playing"


async def test_two_halls_can_both_call_in_stand_ins(club):
    people, plan = await add_players(club, 10, bot=False), plan_for(venue="hall")
    ids = [await announce(club, plan, five, starts_in=0) for five in (people[:5], people[5:])]
    await settle(club)

    assert [len(club.tournaments.state(id).live_round.tables) for id in ids] == [2, 2]


async def test_an_outage_runs_from_when_the_server_was_last_awake(tmp_path):
    clock = FakeClock()
    with open_club(tmp_path, clock=clock) as club:
        id = (await played_tournament(club, 4, protest_minutes=30)).id
        clock.advance(10 * MINUTE)
        await settle(club)
    clock.advance(HOUR)
    with open_club(tmp_path, clock=clock) as club:
        await add_players(club, 1, prefix="写入")
        await club.scheduler.resume()
        assert club.tournaments.state(id).waits_until == clock.now() + 20 * MINUTE
