"""A club with something of everything, and four people who send it whatever they are given."""

import asyncio
import logging
import re
import traceback
from collections import Counter
from contextlib import asynccontextmanager
from unittest.mock import patch

from application.audit.receipts import hand_receipt
from application.audit.verify import verify_store
from domain.club import ClubSettings
from domain.games import GAMES
from tests.accounts.people import app_client, new_person
from tests.audit.stores import object_to, store_dealt_hand
from tests.bad_input.effort import LONG, dice
from tests.clock import DAY, HOUR
from tests.directing.desk import event_form
from tests.events import add_players, announce, plan_for, play_until, settle
from tests.hall_lists.halls import enrolled, long_list, seated
from tests.hall_results.facts import MADE
from tests.hands import store_hand
from tournaments.commands.disputes import Object
from tournaments.commands.paper import ClaimHand, EnterSlip
from tournaments.disputes import Objection
from tournaments.plan import Stage
from web.app import create_app
from web.directing.dates import when_in
from web.headers import POLICY

ROLES = ("visitor", "player", "director", "administrator")
_HANDLES = {"player": "王芳", "director": "李强", "administrator": "刘洋"}
_SETTINGS = ClubSettings("棋牌社", public=True)


class Visitors:
    """`real` has the club's own values, by the name of the field or folder that they belong in."""

    def __init__(self, club):
        self.club, self.app, self.dice = club, create_app(club), dice()
        self.real, self.faults, self.accepted = {}, {}, Counter()
        self._people = {"visitor": None}
        self._suited = {}  # The tournament that routes with these words have most to do in.

    def real_path(self, path, instead=lambda name, real: real):
        def value(found):
            folder, name = found.groups()
            key = "sheet" if path.endswith(".csv") and name == "table" else name
            pool = self.real.get(key) or self.real.get(folder) or [1]
            if folder == "tournaments":
                pool = pool + [id for part, id in self._suited.items() if part in path] * 12
            return f"{folder}/{instead(name, self.dice.choice(pool))}"

        return re.sub(r"([\w-]*)/\{(\w+).*?\}", value, path)

    async def send(self, role, route, address, **request):
        """Notes a fault, and gives None, if the request fails or is refused but leaves a trace."""
        club, client = self.club, app_client(self.app, self._people[role])
        method, about = route.split()[0], f"as {role}: {address[:300]} {ascii(request)[:600]}"
        before = method == "GET" or club.store.end()
        try:
            async with asyncio.timeout(60):
                response = await client.request(method, address, **request)
        except Exception as error:  # What a server would answer with 500.
            trace = "".join(traceback.format_exception(error, limit=-3, chain=False))
            return self.note(route, type(error).__name__, f"{about}\n{trace[-900:]}")
        response.about = about
        self.accepted[route] += response.status_code < 400
        if response.headers.get("content-security-policy") != POLICY:
            self.note(route, "no content security policy", about)
        if method != "GET":
            await club.writer.idle()
            if response.status_code < 400:
                await self.let_in()
            elif club.store.end() != before:
                self.note(route, "stored something though refused", about)
        if response.status_code >= 500:
            return self.note(route, response.status_code, about)
        return response

    def share_of(self, inputs):
        """In the short run the two databases take half each."""
        return inputs if LONG else inputs[bool(self.club.databases.url) :: 2]

    def note(self, route, fault, about):
        self.faults.setdefault(f"{route}: {fault}", about)

    async def let_in(self):
        """Again, after a request that signed someone out or closed the club to visitors."""
        if not self.club.reads.settings.get().public:
            await self.club.accounts.members.change_settings(_SETTINGS)
        for role, handle in _HANDLES.items():
            who = self._people.get(role)
            if not (who and self.club.accounts.identify(who.session, "session")):
                self._people[role] = await new_person(self.club, handle, role)

    async def furnish(self):
        club, bots = self.club, await add_players(self.club, 8)
        await self.let_in()
        me, director = self._people["player"].id, self._people["director"].id
        duplicate = {"stages": [Stage(rounds=1, hands=1, scoring="mean")], "min_players": 8}
        played = await play_until(club, await announce(club, plan_for(**duplicate), bots, 0))
        result = played.rounds[0].tables[0].results[0]
        objection = Object(result.hand, result.players[0], Objection("这副算错了"))
        await club.tournaments.execute(played.id, objection, result.players[0])
        halls, paper = await self._halls(me, director)
        own = store_hand(club, "bendi", "own", ("王芳", "李强", "西", "北"))[0]
        dealt = store_dealt_hand(club, "dealt")
        await club.follower.caught_up()
        await object_to(club, own)
        weekly = when_in(event_form(every="week"), _SETTINGS, club.clock.now())
        series = await club.calendar.plan(plan_for(), weekly, None)
        coming = await announce(club, plan_for(check_in_minutes=30), bots[:5], DAY)
        live = await announce(club, plan_for(), [me, *bots[:3]], 0)
        await settle(club)
        players = [*bots[:3], *(id for id in club.tournaments.state(halls[0]).entrants if id != me)]
        tournaments, hands = [played.id, *halls, coming, live], [result.hand, paper, own, dealt]
        rooms = (await app_client(self.app).get("/api/rooms")).text
        table = await app_client(self.app, self._people["administrator"]).post(
            "/api/rooms/private", json={"game": "anshan"}
        )
        self._suited = {
            **dict.fromkeys(("{table}", "/results", "/slips", "/stop"), halls[0]),
            **dict.fromkeys(("/ruling", "/boards", "/bundle"), played.id),
            **dict.fromkeys(("/roster", "/check-in", "/edit"), halls[2]),
            "/draft": halls[1],
        }
        pools = {
            "tournaments tournament copy": tournaments,
            "hands hand other": hands,
            "players player opponent around pick": players,
            "game rules": list(GAMES),
            "tables play": [table.json()["id"]],
            "round board number page case": [1, 1, 2],
            "table": [1, 2],
            "after": [0, 0, 1],
            "docket": [played.id, "d" + own[1:]],
            "series": [series],
            "sheet": ["standings", "results"],
            "room": re.findall(r'"id":"([\w-]+)"', rooms),
            "receipts": [hand_receipt(club, dealt).code],
            "join join_code": [club.accounts.join_code()],
            "time_zone": ["Asia/Shanghai"],
            "starts_at": [club.clock.now() + DAY],
        }
        self.real = {name: pool for names, pool in pools.items() for name in names.split()}

    async def _halls(self, me, director):
        """One being played, one with a draft and one checking in; and a hand from a slip."""
        club, names = self.club, long_list(7) + "\n张伟,,"
        stages = [Stage(rounds=2, hands=2)]
        playing = await seated(club, names, stages=stages)
        t = await club.tournaments.execute(playing, EnterSlip(1, 1, director, 0, (MADE,)), director)
        claimant = t.rounds[0].table(2).seats[0]
        await club.tournaments.execute(playing, ClaimHand(1, 2, claimant, 0, MADE), claimant)
        self._people["player"] = await new_person(
            club, t.entrants[t.rounds[0].table(2).seats[1]].handle
        )
        drafted = await seated(club, "\n".join(f"赵{n}" for n in "甲乙丙丁戊己庚辛"), publish=False)
        checking_in = await enrolled(club, "孙敏\n周静")
        return [playing, drafted, checking_in], t.rounds[0].table(1).results[0].hand


@asynccontextmanager
async def visiting(club, caplog):
    """Afterwards the club must carry on from whatever it accepted, and its log must verify."""
    visitors = Visitors(club)
    await visitors.furnish()
    with patch("application.review.service.MOST_WAITING", 0):  # The solver takes many seconds.
        yield visitors
    assert not visitors.faults, "\n\n".join(f"{k}\n{v}" for k, v in visitors.faults.items())
    assert len(+visitors.accepted) > len(visitors.accepted) / 2, "too few got past the refusals"
    club.clock.advance(HOUR)
    await club.scheduler.tick()
    await club.rooms.idle()
    club.tables.close()
    await club.writer.idle()
    await club.follower.caught_up()
    assert [r.getMessage() for r in caplog.records if r.levelno >= logging.ERROR] == []
    assert verify_store(club.databases.folder, club.databases.url).faults == []
