"""Two tournaments that differ only in sealed results look the same to everyone."""

import pytest

from application.tables.live import bot_move
from domain.actions import Escape
from domain.ids import derived_id
from sandayi.wiring import open_club
from tests.accounts.people import app_client, make_public, new_person
from tests.clock import MINUTE, FakeClock
from tests.events import add_players, plan_for, settle
from tests.tournament_pages.showcase import paths_in
from tournaments.plan import Stage
from web.app import create_app

pytestmark = pytest.mark.anyio

ID, SECRET = derived_id("t", "sealed"), "5e" * 32
BASE = f"/tournaments/{ID}"
ONLY_PAGES = ("/terms", "/withdraw", "?name=1")
ONLY_API = ("/version", "/standings", "/entrants", "/entry", "/rounds/1/tables")


async def answers(folder, escapes):
    """One table has a slow player, so board 1 is open and the other table's 2 and 3 are sealed."""
    with open_club(folder, clock=FakeClock()) as club:
        make_public(club)
        slow, director = await new_person(club, "王芳"), await new_person(club, "李强", "director")
        players = [slow.id, *await add_players(club, 7)]

        def choose(hand):
            flees = escapes and hand.deal.placing.board > 1 and not hand.escapes
            return Escape(hand.turn) if flees else bot_move(hand)

        club.tables.choose = choose
        plan = plan_for(stages=[Stage(rounds=1, hands=3, scoring="matchpoints")], min_players=8)
        await club.tournaments.create(ID, plan, club.clock.now(), secret=SECRET)
        for player in players:
            await club.tournaments.enter(ID, player, None, by_director=True)
        await settle(club)
        while not club.tournaments.state(ID).rounds[0].boards_open:
            club.clock.advance(MINUTE)
            await settle(club)

        t, app = club.tournaments.state(ID), create_app(club)
        paths = [prefix + BASE + path for path in paths_in(t) for prefix in ("", "/api")]
        paths += [BASE + path for path in ONLY_PAGES] + [f"/api{BASE}{path}" for path in ONLY_API]
        paths += ["/tournaments", "/api/tournaments?period=running", "/calendar.ics"]
        paths += [f"{prefix}/players/{p}/tournaments" for p in players for prefix in ("", "/api")]
        seen = {}
        for name, who in {"visitor": None, "player": slow, "director": director}.items():
            client = app_client(app, who)
            for path in paths:
                response = await client.get(path)
                seen[name, path] = response.status_code, response.text
        results = [result for _, result in t.rounds[0].results()]
        # Hands get random ids, so the open ones are renamed alike in both clubs.
        for number, result in enumerate(result for result in results if result.open):
            seen = {
                key: (status, text.replace(result.hand, f"open{number}"))
                for key, (status, text) in seen.items()
            }
        return seen, [result for result in results if not result.open]


async def test_nothing_sealed_reaches_any_page_or_answer(tmp_path):
    seen, sealed = await answers(tmp_path / "played", escapes=False)
    other, other_sealed = await answers(tmp_path / "escaped", escapes=True)

    assert [result.board for result in sealed] == [2, 3]
    for one, another in zip(sealed, other_sealed, strict=True):
        assert (one.scores != another.scores, one.hand != another.hand) == (True, True)
    assert "/hands/open1" in seen["visitor", f"{BASE}/rounds/1/boards/1"][1]
    assert {status for status, _ in seen.values()} <= {200, 303, 401}
    assert [key for key in seen if seen[key] != other[key]] == []
    assert [key for key, (_, text) in seen.items() if SECRET in text] == []
