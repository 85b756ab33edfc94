"""A player's charts agree with their ledger through corrections, and with a rebuild."""

import pytest
from msgspec.structs import replace

from application.log import store as log_store
from domain.players import player_id
from projections.careers import MOST_POINTS, Results
from projections.finding import HandSearch
from tests.accounts.people import app_client, new_person
from tests.disputes.hearing import results_of, rule, store, with_escape
from tests.events import add_players, announce, plan_for, play_until, played_tournament
from tests.hall_results.facts import MADE, anshan
from tests.study.shelves import PLAYERS, made_up, shelve
from tests.views import assert_careers_match_the_ledger
from tournaments.commands.paper import EnterSlip


def careers(club):
    players = club.reads.players.search().items
    return {player.id: club.reads.careers.of(player.id, "anshan") for player in players}


def check_against_the_ledger(club):
    assert_careers_match_the_ledger(club)
    known = careers(club)
    for rank in club.reads.ledger.ranks("anshan"):
        career = known[rank.player]
        assert sum(r.points for r in career.roles.values()) == rank.points
        for role in ("soloist", "opponent"):
            by_bid = [getattr(bid, role) for bid in career.bids]
            assert sum(results.points for results in by_bid) == career.roles[role].points
        for rival, results in career.rivals.items():
            assert known[rival].rivals[rank.player].hands == results.hands
    return known


@pytest.mark.anyio
async def test_careers_follow_rulings_and_equal_a_rebuild(club, app, monkeypatch):
    first, second, *_ = results_of(await played_tournament(club, 4))
    events = with_escape("anshan", 1)
    lone, escaper = store(club, events), player_id("南")
    director = await new_person(club, "裁判", "director")
    before = check_against_the_ledger(club)
    assert before[escaper].escapes == Results(1, 0, events[-1].scores[1])

    await rule(club, first.hand, director, "correct", scores=(600, -200, -200, -200))
    await rule(club, second.hand, director, "void")
    await rule(club, lone, director, "penalty", seat=1, points=7)
    after, lucky = check_against_the_ledger(club), first.players[0]
    assert after[escaper].escapes.points == events[-1].scores[1] - 7
    assert after[lucky].overall.hands == before[lucky].overall.hands - 1
    assert [passed.hand for passed in after[lucky].titles][:3] == [first.hand] * 3
    page = (await app_client(app, director).get(f"/players/{lucky}")).text
    assert page.count("<circle") == len(after[lucky].titles)
    assert "Latest tournaments" in page

    await rule(club, first.hand, director, "reverse", reverses=1)
    final, listed = check_against_the_ledger(club), club.reads.finder.page(HandSearch())
    assert final[lucky].titles == []
    assert [hand.id for hand in listed[0] if hand.changed] == [lone, second.hand]
    for page_size in (1, 2_000):
        monkeypatch.setattr(log_store, "PAGE_SIZE", page_size)
        club.follower.rebuild()
        assert (careers(club), club.reads.finder.page(HandSearch())) == (final, listed)


@pytest.mark.anyio
async def test_a_paper_hand_is_found_and_counted_by_its_corrected_facts(club, app):
    director = await new_person(club, "裁判", "director")
    players = await add_players(club, 4, bot=False)
    id = await announce(club, plan_for(venue="hall"), players, starts_in=0)
    await play_until(club, id, "running")
    await club.tournaments.execute(id, EnterSlip(1, 1, director.id, 0, (MADE,), False), director.id)
    await club.follower.caught_up()
    (result,), client = results_of(club.tournaments.state(id)), app_client(app, director)

    def declared_by():
        searches = [HandSearch(player=player, role="soloist") for player in result.players]
        return [[hand.bid for hand in club.reads.finder.page(search)[0]] for search in searches]

    assert declared_by() == [[50], [], [], []]
    await rule(club, result.hand, director, "correct", report=anshan(2, 60, escapes=[(3, False)]))
    assert declared_by() == [[], [], [60], []]
    assert check_against_the_ledger(club)[result.players[3]].escapes.hands == 1
    assert "Changed by a ruling" in (await client.get(f"/hands?tournament={id}")).text
    assert (await client.get("/api/records")).text == ""
    started = await client.post(f"/api/hands/{result.hand}/practice", json={"move": 0, "seat": 0})
    assert started.json()["code"] == "hand_has_no_cards"
    await rule(club, result.hand, director, "reverse", reverses=1)
    assert declared_by() == [[50], [], [], []]


def test_a_long_curve_is_thinned_but_keeps_its_peak(either_club):
    cards, player = made_up(1_500), PLAYERS[0]
    own = [p for p, c in cards.items() if player in c.hand.players and c.hand.game == "anshan"]
    own.sort(key=lambda position: (cards[position].hand.at, position))
    for position, points in zip(own[100:], (5_000, -5_000), strict=False):
        cards[position] = replace(cards[position], points=(points,) * 4)
    shelve(either_club, cards)
    career = either_club.reads.careers.of(player, "anshan")
    assert len(career.curve) <= MOST_POINTS < len(own) == career.curve[-1].hands
    assert max(career.curve, key=lambda point: point.total).hands == 101
    assert career.titles[-1].title == "富农"
