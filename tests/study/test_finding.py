"""Searches give what a look at every hand would, and read no more in a large club."""

import json
from datetime import datetime
from random import Random

import pytest
from sqlalchemy import event

from domain.club import ClubSettings
from domain.errors import Refused
from domain.players import player_id
from projections.catalogue import index, role_of
from projections.finding import HandSearch
from sandayi.wiring import open_club
from tests.accounts.people import app_client, new_person
from tests.disputes.hearing import rule, store, with_escape
from tests.hands import deal_for, played_out, store_hand
from tests.study.shelves import EVENTS, PLAYERS, made_up, shelve

CHOICES = {
    "player": PLAYERS[:2],
    "opponent": PLAYERS[1:3],
    "role": ["soloist", "opponent"],
    "tournament": EVENTS,
    "game": ["anshan", "bendi"],
    "bid": [2, 60],
    "outcome": ["made", "landlord_won", "passed_out"],
    "escaped": [True, False],
    "disputed": [True, False],
    "since": [10, 50],
    "until": [45, 150],
}


def searches(count):
    random = Random(0)
    for _ in range(count):
        terms = {name: random.choice(of) for name, of in CHOICES.items() if random.random() < 0.25}
        yield HandSearch(**terms | {"role": terms.get("role") if "player" in terms else None})


def fits(search, card):
    hand = card.hand
    roles = {player: role_of(hand, seat) for seat, player in enumerate(hand.players)}
    own, theirs = roles.get(search.player), roles.get(search.opponent)
    facts = {"tournament": hand.placing and hand.placing.tournament, "disputed": card.disputed}
    facts |= {name: getattr(hand, name) for name in ("game", "bid", "outcome", "escaped")}
    return (
        all(getattr(search, name) in (None, fact) for name, fact in (facts | {"role": own}).items())
        and search.since <= hand.at < search.until
        and (search.player is None or own is not None)
        and (search.opponent is None or theirs not in (None, "neither", own))
    )


def test_every_search_pages_through_just_the_hands_that_fit(either_club):
    cards, answered = made_up(600), 0
    shelve(either_club, cards)
    newest_first = [cards[p] for p in sorted(cards, key=lambda p: (-cards[p].hand.at, -p))]
    for search in searches(60):
        found = [hand.id for page in either_club.reads.finder.pages(search, 40) for hand in page]
        assert found == [card.hand.id for card in newest_first if fits(search, card)], search
        answered += bool(found)
    assert answered > 25


def test_the_work_does_not_grow_with_the_club(tmp_path):
    """Counted in SQLite's own steps. The last searches find nothing, by terms that are common."""
    wanted = [*searches(25), HandSearch(), HandSearch(player=PLAYERS[0], tournament=EVENTS[0])]
    wanted += [HandSearch(game="anshan", bid=2), HandSearch(player=PLAYERS[0], opponent=PLAYERS[0])]

    def most_steps(count):
        with open_club(tmp_path / str(count)) as club:
            shelve(club, made_up(count))
            steps = []

            @event.listens_for(club.databases.views, "checkout")
            def watch(connection, *_):
                connection.set_progress_handler(lambda: steps.append(steps.pop() + 1), 100)

            for search in wanted:
                steps.append(0)
                club.reads.finder.page(search)
            return max(steps)

    assert most_steps(6_000) < 2 * most_steps(600)


async def found(client, **filters):
    response = await client.get("/api/hands", params=filters)
    return [hand["id"] for hand in response.json()["items"]]


@pytest.mark.anyio
async def test_names_and_days_are_read_as_the_club_means_them(club, app):
    await club.accounts.members.change_settings(ClubSettings("社", "Asia/Shanghai", public=True))
    hands = []
    for moment in ("2027-03-01T23:59:59+08:00", "2027-03-02T00:00:00+08:00"):
        club.clock.time = int(datetime.fromisoformat(moment).timestamp()) * 1000
        hands.append(store_hand(club, "anshan", moment, ("王芳", "王强", "Li Na", moment[:10]))[0])
    club.follower.catch_up()
    client = app_client(app)

    assert await found(client, until="2027-03-01") == hands[:1]
    assert await found(client, since="2027-03-02", until="2027-03-02", bid="") == hands[1:]
    for name in ("王芳", player_id("王芳"), "lina", " 强"):
        assert await found(client, player=name) == hands[::-1]
    for query, code in {
        "player=王": "name_fits_several",
        "opponent=张": "name_fits_nobody",
        "role=soloist": "role_needs_player",
        "since=2027-02-30": "bad_parameter",
        "until=9999-12-31": "bad_parameter",
        "since=2027-03-02&until=2027-03-01": "dates_reversed",
        "before=1": "bad_parameter",
    }.items():
        assert (await client.get(f"/api/hands?{query}")).json()["code"] == code
        assert 400 <= (await client.get(f"/hands?{query}")).status_code < 500
    assert f"?player={player_id('王强')}" in (await client.get("/hands?player=王")).text


@pytest.mark.anyio
async def test_lists_mark_rulings_and_download_what_they_found(club, app):
    escaped = store(club, with_escape("anshan", 1), "escaped")
    plain = store(club, played_out(deal_for("anshan", "0")), "plain")
    store(club, played_out(deal_for("bendi", "0"))[:9], "still in play")
    director = await new_person(club, "裁判", "director")
    client = app_client(app, director)
    assert await found(client) == [plain, escaped]
    assert await found(client, disputed=True) == []

    await rule(club, escaped, director, "waive_fine", seat=1)
    (ruled,) = (await client.get("/api/hands?disputed=true&escaped=true")).json()["items"]
    assert (ruled["changed"], sum(ruled["counted"])) == (True, 0)
    assert (await client.get("/hands")).text.count("Changed by a ruling") == 1
    await rule(club, escaped, director, "reverse", reverses=1)
    assert "Changed by a ruling" not in (await client.get("/hands?disputed=true")).text

    lines = (await client.get("/api/records?game=anshan")).text.splitlines()
    each = [(await client.get(f"/api/hands/{id}/record")).json() for id in (plain, escaped)]
    assert list(map(json.loads, lines)) == each
    statuses = [(await client.get("/api/records?game=bendi")).status_code for _ in range(20)]
    assert statuses == [200] * 19 + [429]


def test_a_search_that_the_database_fails_is_refused_like_any_other_read(club):
    index.drop(club.databases.views)
    with pytest.raises(Refused, match="storage_unavailable"):
        club.reads.finder.page(HandSearch())
    with pytest.raises(Refused, match="storage_unavailable"):
        club.reads.finder.kinds()
