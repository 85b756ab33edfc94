"""People who use the rooms as programs do: through the API and the socket."""

from application.tables.table import BOT_PAUSE
from tests.accounts.people import app_client, new_person
from tests.live.wire import connect, four_people, quiet
from web.app import create_app

BENDI, ANSHAN = "bendi-raise-masses", "anshan-raise"


class Site:
    @classmethod
    async def at(cls, club, people=None):
        site = cls()
        site.club, site.app = club, create_app(club)
        site.people = people or await four_people(club)
        await club.follower.caught_up()
        return site

    async def newcomer(self, handle="新来的", role="player"):
        return await new_person(self.club, handle, role)

    async def post(self, who, path, **body):
        return (await app_client(self.app, who).post(f"/api/rooms/{path}", json=body)).json()

    async def get(self, path):
        return (await app_client(self.app, self.people[0]).get(f"/api/rooms{path}")).json()

    async def join(self, who, path, **body):
        """Takes a seat, and gives a socket to its table."""
        return await connect(self.app, who, (await self.post(who, path, **body))["id"])

    async def fill(self, room):
        return [await self.join(one, f"{room}/seats") for one in self.people]

    async def dealt(self, room):
        wires = await self.fill(room)
        await self.raise_hands(wires)
        return wires

    async def raise_hands(self, wires):
        for seat, wire in enumerate(wires):
            await self.settle()
            assert (await raise_hand(wire, f"words {seat}"))["type"] == "done"
        await self.settle()

    async def settle(self):
        await self.club.rooms.idle()
        await quiet(self.club)

    async def wait(self, milliseconds):
        self.club.clock.advance(milliseconds)
        await self.settle()

    async def play_with_bots(self, wire):
        await wire.ask("auto", on=True)
        while "result" not in wire.hand:
            await self.wait(BOT_PAUSE)

    def deal(self, wire):
        return self.club.store.read(wire.hand["hand"])[0].event

    async def total(self, who, game):
        await self.club.follower.caught_up()
        return self.club.rooms.total_of(who.id, game)


async def raise_hand(wire, words=""):
    return await wire.ask("ready", commitment=wire.table["commitment"], words=words)


async def escape(wire):
    return await wire.ask("leave", hand=wire.hand["hand"], fine=wire.hand["fine"])


def names(table):
    return [one and one["name"] for one in table["seats"]]
