"""Short ways to fill in the event form and to give commands."""

from domain.club import ClubSettings
from tests.clock import DAY, HOUR, NEW_YEAR
from web.directing.dates import when_values
from web.directing.plan_form import blank_plan, plan_values

SATURDAY_AT_TWO = NEW_YEAR + DAY + 6 * HOUR


def event_form(**typed):
    """The form as it first shows, with a name. In keywords, `__` stands for `-`."""
    blank = plan_values(blank_plan()) | when_values(SATURDAY_AT_TWO, ClubSettings())
    return blank | {"name": "周六赛"} | {k.replace("__", "-"): v for k, v in typed.items()}


def id_in(response):
    assert response.status_code == 303, response.text
    return response.headers["location"].rpartition("/")[2]


async def tell(client, id, do, **fields):
    """Gives the console's data, or the refusal."""
    body = {"command": {"do": do, **fields}}
    return (await client.post(f"/api/direct/tournaments/{id}/commands", json=body)).json()


async def read(client, id, part="", **query):
    address = f"/api/direct/tournaments/{id}/{part}".rstrip("/")
    return (await client.get(address, params=query)).json()
