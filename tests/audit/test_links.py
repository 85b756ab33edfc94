import pytest

from sandayi.wiring import open_club
from tests.accounts.people import app_client, new_person
from tests.clock import FakeClock
from tests.events import add_players, announce, plan_for, settle
from tournaments.commands.life import Start
from tournaments.commands.rounds import PublishRound
from web.app import create_app

pytestmark = pytest.mark.anyio


async def test_the_receipt_is_offered_only_once_there_are_standings(tmp_path):
    with open_club(tmp_path, clock=FakeClock()) as club:
        client = app_client(create_app(club), await new_person(club, "观众"))
        id = await announce(club, plan_for(automatic=False), await add_players(club, 4))
        await club.tournaments.execute(id, Start(), None)
        await settle(club)
        receipt = f"/tournaments/{id}/receipt"
        assert receipt not in (await client.get(f"/tournaments/{id}")).text

        await club.tournaments.execute(id, PublishRound(club.tournaments.state(id).revision), None)
        assert receipt in (await client.get(f"/tournaments/{id}")).text
        assert (await client.get(receipt)).status_code == 200
