"""What is under way in a club while it is measured, and real things to ask its server about."""

import asyncio
from datetime import UTC, datetime
from functools import cache
from random import Random
from typing import Any

import msgspec

from application.accounts.credentials import Credentials
from application.audit.receipts import hand_receipt
from application.club import Club
from application.disputes.casebooks import docket_of
from application.disputes.rulings import Rulings, Terms
from application.tournaments.host import table_id
from benchmarks.scale.contests import SECRET, Contest, plan_of
from benchmarks.scale.past import DIRECTOR_ID, handles
from benchmarks.scale.scribe import Scribe
from domain.games import GAMES
from domain.players import player_id
from projections.base import PAGE_SIZE
from projections.finding import HandSearch
from projections.hands import HandSummary
from tests.clock import DAY
from tournaments.commands.life import OpenRegistration, SetAutomatic, Start
from tournaments.commands.rounds import DrawRound
from tournaments.events import Announced
from tournaments.plan import Stage
from tournaments.state import Tournament
from web.tournaments.feed import TOKEN_LABEL, _key

FIELD = 200  # Of the running event in a hall; the one online has half as many.
SCENES = 50  # Of each kind. Three kinds of past event then outrun the server's cache of them.
PENALTY = Terms("penalty", seat=0, points=1)

# Values for the parameters of addresses, which go together: a hand, one of its players, its event.
Scene = dict[str, Any]


def stage(club: Club, players: int, random: Random) -> dict[str, list[Scene]]:
    """Gives scenes by their kind. The nth of a kind is alike in clubs of any size."""
    scribe, everyone = Scribe(club, random), handles(players)
    field = everyone[:FIELD]
    online, hall = (
        _running(scribe, "online", "anshan", field[: len(field) // 2]),
        _running(scribe, "hall", "bendi", field),
    )
    coming = _announced(scribe, "online", "bendi", field[: len(field) // 2], 3 * DAY)
    coming.send(OpenRegistration())
    drawn = _announced(scribe, "hall", "anshan", field, 0)
    for command in (SetAutomatic(False), Start(), DrawRound()):
        drawn.send(command)
    scribe.seal()
    club.follower.catch_up()

    scenes, past = _Scenes(club, random), _all(club.reads.tournaments.in_period, "past")
    kinds = {
        "a past online event": [t for t in past if t.series and not t.duplicate],
        "a past duplicate event": [t for t in past if t.duplicate],
        "a past hall event": [t for t in past if not t.series],
    }
    found = {
        kind: [scenes.of_event(club.tournaments.state(t.id)) for t in _spread(some)]
        for kind, some in kinds.items()
    }
    for kind, t in (("the running online event", online), ("the running hall event", hall)):
        found[kind] = [scenes.of_event(t, table.number) for table in t.rounds[-1].tables]
    hands = (hand for page in club.reads.hands.in_log_order() for hand in page)
    lone = [hand for hand in hands if hand.placing is None and hand.soloist is not None]
    for kind, game, source in (
        ("a hand in a room", "anshan", "online"),
        ("an imported hand", "bendi", "imported"),
    ):
        alike = [hand for hand in lone if (hand.game, hand.source) == (game, source)]
        found[kind] = [scenes.of_hand(hand) for hand in _spread(alike)]
    any_scene = found["a hand in a room"][0]
    found["the coming event"] = [
        any_scene | scenes.of_player(one) | {"tournament": coming.t.id}
        for one in field[len(field) // 2 :][:SCENES]
    ]
    found["the drawn event"] = [any_scene | {"tournament": drawn.t.id}]
    found["any player"] = [any_scene | scenes.of_player(one) for one in _spread(everyone)]
    found["the keenest players"] = [any_scene | scenes.of_player(one) for one in everyone[:3]]
    return {
        kind: [scenes.shared | one for one in Random(0).sample(some, len(some))]
        for kind, some in found.items()
    }


def _announced(scribe: Scribe, venue: str, game: str, field: list[str], wait: int) -> Contest:
    scoring = "matchpoints" if venue == "hall" else "points"
    plan = plan_of("年度大赛", game, Stage(format="fixed", hands=4, scoring=scoring), venue)
    announced = Announced(scribe.new_id("t"), plan, scribe.clock.now() + wait, SECRET)
    contest = Contest(scribe, announced, DIRECTOR_ID)
    contest.enter(field)
    return contest


def _running(scribe: Scribe, venue: str, game: str, field: list[str]) -> Tournament:
    contest = _announced(scribe, venue, game, field, 0)
    contest.play(until=(3, 1))
    contest.dispute(decide=False)
    return contest.t


def _all(read: Any, *terms: str) -> list[Any]:
    pages = [read(*terms, 1)]
    while pages[-1].more:
        pages.append(read(*terms, len(pages) + 1))
    return [item for page in pages for item in page.items]


def _last_full(items: int) -> int:
    """The number of a list's last page that is full."""
    return max(items // PAGE_SIZE, 1)


def _spread(things: list[Any]) -> list[Any]:
    taken = min(len(things), SCENES)
    return [things[n * len(things) // taken] for n in range(taken)]


class _Scenes:
    def __init__(self, club: Club, random: Random) -> None:
        self._club = club
        self._random = random
        reads, credentials = club.reads, Credentials(club.databases.accounts, club.clock)
        self._session = cache(lambda player: credentials.issue_link("session", player))
        proof = credentials.find(self._session(DIRECTOR_ID), "session")
        self.shared = {
            "director": self._session(DIRECTOR_ID),
            "director_id": DIRECTOR_ID,
            "key": _key(credentials.issue_token(proof, TOKEN_LABEL)[1]),
            "join_code": club.accounts.join_code(),
            "secret": credentials.issue_code(DIRECTOR_ID, False, True),
            "room_table": asyncio.run(self._private_table()),
            "next_month": club.clock.now() + 30 * DAY,
            "round": 1,
            "table": 1,
            "last_players": _last_full(len(_all(reads.players.search, ""))),
            "last_past": _last_full(len(_all(reads.tournaments.in_period, "past"))),
            "last_ranks": min(_last_full(len(reads.ledger.ranks(game))) for game in GAMES),
        }

    def of_event(self, t: Tournament, table: int = 1) -> Scene:
        round = t.rounds[-1]
        earlier, *_ = (r for r in t.rounds[0].table(table).results if r.counted and not r.again)
        other = t.rounds[0].table(table % len(round.tables) + 1).results[0]
        player = t.entrants[round.table(table).seats[0]].handle
        return (
            self.of_hand(self._club.reads.hands.get(earlier.hand))
            | self.of_player(player)
            | {"tournament": t.id, "series": t.series, "game": t.plan.game, "other": other.hand}
            | {"round": round.number, "table": table, "after": len(round.table(table).results)}
            | {"live_table": table_id(t.id, round.number, table)}
            | {"report": earlier.paper and msgspec.to_builtins(earlier.paper.report)}
        )

    def of_hand(self, hand: HandSummary) -> Scene:
        club = self._club
        player, opponent = (club.reads.players.get(one) for one in hand.players[:2])
        disputed = club.reads.finder.page(HandSearch(disputed=True, until=hand.at + 7 * DAY))[0]
        lone_case = next(one for one in disputed if one.placing is None)
        return self.of_player(player.handle) | {
            "hand": hand.id,
            "other": hand.id,
            "game": hand.game,
            "opponent": opponent.id,
            "docket": docket_of(hand if hand.placing else lone_case),
            "code": hand_receipt(club, hand.id).code,
            "seen": Rulings(club).preview(hand.id, DIRECTOR_ID, PENALTY).seen,
            "at": hand.at,
            "day": datetime.fromtimestamp(hand.at / 1000, UTC).date(),
        }

    def of_player(self, handle: str) -> Scene:
        reads, player = self._club.reads, player_id(handle)
        ranks = reads.ledger.ranks_of(player)
        game = self._random.choice([rank.game for rank in ranks] or list(GAMES))
        hands = sum(rank.hands for rank in ranks if rank.game == game)
        return {
            "player": player,
            "handle": handle,
            "surname": handle[0],
            "session": self._session(player),
            "game": game,
            "last_lines": _last_full(hands),
            "last_played": _last_full(len(_all(reads.tournaments.played_by, player))),
        }

    async def _private_table(self) -> str:
        return (await self._club.rooms.open_private(DIRECTOR_ID, "anshan", {})).id
