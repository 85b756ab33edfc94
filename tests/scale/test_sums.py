"""What the read models keep ready equals what it takes a whole table to work out."""

from collections import Counter
from datetime import datetime
from itertools import accumulate, islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from application.databases import writing
from application.roster.contacts import Contact
from domain.titles import TITLES_FROM
from projections import tallies
from projections.catalogue import file_cards
from projections.ledger import totals
from projections.players import players
from projections.roles import roles
from tests.accounts.people import new_person
from tests.clock import HOUR, NEW_YEAR
from tests.disputes.hearing import results_of
from tests.events import add_players, announce, plan_for
from tests.study.shelves import PLAYERS, made_up, shelve
from tests.views import assert_equal_to_rebuild, contents
from tournaments.commands.disputes import Object
from tournaments.commands.play import CorrectSeats
from tournaments.disputes import Objection
from tournaments.series import Recurrence
from web.hall_lists.contacts import contact_list


def test_every_page_of_a_leaderboard_has_its_shared_places(either_club):
    random = Random(1)
    rows = [(f"p{n}", "bendi", random.randint(-3, 3), random.randrange(4), 1) for n in range(30)]
    with writing(either_club.databases.views) as db:
        db.execute(totals.insert().values(rows))
        named = [{"id": id, "handle": id, "folded_name": id, "bot": False} for id, *_ in rows]
        db.execute(players.insert(), named)
    ranked = sorted((-points, id) for id, _, points, hands, _ in rows if hands)
    expected = [(1 + sum(other < own for other, _ in ranked), id) for own, id in ranked]

    for size in (1, 4, 7):
        for page, start in enumerate(range(0, len(ranked) + size, size), 1):
            found = either_club.reads.ledger.leaderboard("bendi", page, size)
            assert [(r.place, r.player) for r in found.items] == expected[start : start + size]
            assert found.more == (start + size < len(ranked))


def test_a_career_is_the_same_however_its_hands_were_filed(club, monkeypatch):
    monkeypatch.setattr(tallies, "PERIOD", 64)
    monkeypatch.setattr(tallies, "VOLUME", 512)
    random, player = Random(2), PLAYERS[0]
    first = made_up(1_500)
    last = {
        position: replace(
            card,
            points=tuple(random.randint(-30, 40) for _ in card.points),
            hand=replace(card.hand, rated=random.random() < 0.95),
        )
        for position, card in first.items()
    }
    shelve(club, first)
    with writing(club.databases.views) as db:
        file_cards(db, first, last)
        tallies.tally_cards(db, first, last)
    refiled, career = contents(club), club.reads.careers.of(player, "anshan", size=4)
    club.follower.rebuild()
    shelve(club, last)
    assert contents(club) == refiled

    cards = [last[position] for position in sorted(last, key=lambda p: (last[p].hand.at, p))]
    own = [
        c for c in cards if c.hand.rated and c.hand.game == "anshan" and player in c.hand.players
    ]
    running = list(accumulate(card.points[card.hand.players.index(player)] for card in own))
    assert [(p.at, p.total) for p in career.curve] == [
        (own[p.hands - 1].hand.at, running[p.hands - 1]) for p in career.curve
    ]
    assert len(career.curve) < career.curve[-1].hands == len(own)
    assert [passed.hand for passed in career.titles] == [
        next(card.hand.id for card, total in zip(own, running, strict=True) if total >= figure)
        for figure in TITLES_FROM
        if figure <= max(running)
    ]
    met = Counter(
        other
        for hand in (card.hand for card in own if card.hand.soloist is not None)
        for other in hand.players
        if other != player and hand.players[hand.soloist] in (player, other)
    )
    listed = career.rivals | club.reads.careers.of(player, "anshan", 2, 4).rivals
    most_met = sorted(met.items(), key=lambda rival: (-rival[1], rival[0]))[:8]
    assert [(rival, results.hands) for rival, results in listed.items()] == most_met
    assert career.more_rivals


@pytest.mark.anyio
async def test_a_case_goes_with_the_seat_when_seats_are_corrected(club):
    id = await announce(club, plan_for(), await add_players(club, 8), starts_in=0)
    while not any(result.open for result in results_of(club.tournaments.state(id))):
        await club.scheduler.tick()
        await club.writer.idle()
    t = club.tournaments.state(id)
    result = next(result for result in results_of(t) if result.open)
    listed, really = result.players[1], next(p for p in t.entrants if p not in result.players)
    objection = Object(result.hand, result.players[0], Objection("算错了"))

    await club.tournaments.execute(id, objection, None)
    assert [club.reads.cases.open_count(player) for player in (listed, really)] == [1, 0]
    await club.tournaments.execute(id, CorrectSeats(1, (listed, really), "坐错了"), None)
    assert [club.reads.cases.open_count(player) for player in (listed, really)] == [0, 1]
    assert_equal_to_rebuild(club)


@pytest.mark.anyio
async def test_the_contact_list_shows_each_change_at_once(either_club):
    club, contacts = either_club, either_club.roster.contacts
    zhang, li = [(await new_person(club, name)).id for name in ("张伟", "李强")]

    def phones(wanted=""):
        return [row.phone for row in contact_list(club, wanted, 1).items]

    assert phones() == []
    contacts.save({zhang: Contact("131"), li: Contact("132")})
    assert (phones(), phones("张"), phones("32")) == (["132", "131"], ["131"], ["132"])
    contacts.save({li: Contact("133")})
    assert phones() == ["133", "131"]
    contacts.erase(li)
    assert phones() == ["131"]


def test_members_with_a_role_come_first_and_nobody_is_lost_between_pages(either_club):
    held = {f"p{n:03}": ("player", "director", "administrator")[n % 3] for n in range(90)}
    with writing(either_club.databases.views) as db:
        named = [{"id": id, "handle": id, "folded_name": id, "bot": False} for id in held]
        db.execute(players.insert(), named)
        db.execute(roles.insert().values(list(held.items())[10:]))
    expected = sorted((role if id >= "p010" else "player", id) for id, role in held.items())

    first, second = (either_club.reads.members.search("p", page) for page in (1, 2))
    assert [(one.role, one.id) for one in first.items + second.items] == expected
    assert (len(first.items), first.more, second.more) == (50, True, False)


@given(
    every=st.sampled_from(["day", "week"]),
    interval=st.integers(1, 4),
    weekdays=st.sets(st.integers(0, 6)),
    time_zone=st.sampled_from(["Pacific/Kiritimati", "America/Adak"]),
    hours=st.integers(0, 3_000),
)
def test_an_old_series_gives_the_dates_that_counting_from_its_first_would(
    every, interval, weekdays, time_zone, hours
):
    terms = {"every": every, "interval": interval, "weekdays": tuple(weekdays)}
    dates = Recurrence(
        first=datetime.fromisoformat("2027-01-06T23:00"), time_zone=time_zone, **terms
    )
    since = NEW_YEAR + hours * HOUR
    counted = (start for start in dates.starts(0) if start >= since)
    assert list(islice(dates.starts(since), 3)) == list(islice(counted, 3))
