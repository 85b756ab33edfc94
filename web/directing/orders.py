"""All that a director can tell a tournament. The scheduler's own commands are not among them."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, inspect

from application.club import Club
from application.players import add_player
from domain.errors import Malformed, Refused
from domain.events import Event
from domain.players import HOUSE_BOT_PREFIX, player_id
from projections.players import Player
from tournaments.commands import life, play, roster, rounds
from tournaments.commands.base import Command
from tournaments.evolve import after
from tournaments.seating import MAX_PLAYERS
from tournaments.state import Tournament
from web.inputs import Typed, choice, kinds_in, number
from web.visit import found

# Nobody can sign up under such a name, and the bots that fill tables have plain numbers.
PRACTICE_BOT_PREFIX = f"{HOUSE_BOT_PREFIX}陪练"

Players = Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]


class EnterPlayers(Command, frozen=True):
    """If any of them cannot enter, none does. Substitutes fill empty seats and are not ranked."""

    players: Players
    substitute: bool = False


class EnterBots(Command, frozen=True):
    """Ranked bots, to try an event out. `on_top_of` is the console's `practice_bots`."""

    count: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
    on_top_of: int = 0


class CheckInPlayers(Command, frozen=True):
    """Unlike a player who checks in, a director adds no words to the deals."""

    players: Players

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        return _in_turn(t, map(roster.CheckIn, self.players), now)


class AbandonHand(Command, frozen=True):
    """Stops a hand with no score. Its board is dealt afresh, unless it is a duplicate one."""

    hand: str
    reason: str


Order = (
    life.OpenRegistration
    | life.OpenCheckIn
    | life.Start
    | life.SetAutomatic
    | life.Pause
    | life.Resume
    | life.Finalise
    | life.Cancel
    | EnterPlayers
    | EnterBots
    | CheckInPlayers
    | roster.Leave
    | roster.Reinstate
    | rounds.KeepApart
    | rounds.Pin
    | rounds.SwapInDraft
    | rounds.PublishRound
    | rounds.CloseRound
    | rounds.EndPlay
    | play.AddTime
    | play.CallTime
    | play.CorrectSeats
    | AbandonHand
)
_ORDERS = {order.__struct_config__.tag: order for order in Order.__args__}


def order_in(form: Typed) -> Order:
    """The console's forms name their fields as the API does."""
    wanted = _ORDERS[choice(form.get("do", ""), "do", _ORDERS)]
    fields: dict[str, object] = {}
    for name, kind in kinds_in(wanted).items():
        if name == "players":
            if not (players := form.getlist(name)):
                raise Malformed("nobody_chosen")
            fields[name] = players
        elif name in form:
            is_number = isinstance(kind, inspect.IntType)
            fields[name] = number(form[name], name, kind) if is_number else form[name]
    try:
        order: Order = msgspec.convert(fields, wanted, strict=False)
    except msgspec.ValidationError:
        raise Malformed("bad_request") from None
    return order


async def carry_out(club: Club, id: str, order: Order, director: str) -> None:
    t = (await club.tournaments.open(id)).state
    match order:
        case EnterPlayers():
            known = await asyncio.to_thread(club.reads.players.by_id, order.players)
            players = [found(known.get(player)) for player in order.players]
            await _enter(club, t, players, director, order.substitute)
        case EnterBots():
            if order.on_top_of != practice_bots(t):
                raise Refused("bots_added_meanwhile")
            numbers = range(order.on_top_of + 1, order.on_top_of + order.count + 1)
            handles = [f"{PRACTICE_BOT_PREFIX}{number}" for number in numbers]
            await _enter(club, t, [Player(player_id(h), h, True) for h in handles], director)
        case AbandonHand():
            tables = t.live_round.tables if t.live_round else ()
            if not any(table.in_play and table.in_play.hand == order.hand for table in tables):
                raise Refused("hand_not_in_play")
            await club.tables.abandon(order.hand, director, order.reason)
        case _:
            await club.tournaments.execute(id, order, director)


def practice_bots(t: Tournament) -> int:
    return sum(one.handle.startswith(PRACTICE_BOT_PREFIX) for one in t.entrants.values())


async def _enter(
    club: Club, t: Tournament, players: list[Player], director: str, substitute: bool = False
) -> None:
    # A rehearsal, so that a refusal comes before anything is stored.
    entries = (roster.Enter(one.id, one.handle, one.bot, True, substitute) for one in players)
    await asyncio.to_thread(_in_turn, t, entries, club.clock.now())
    bots = [one.handle for one in players if one.bot]
    await asyncio.gather(*(add_player(club.writer, h, "person", director, bot=True) for h in bots))
    await club.follower.caught_up()
    enter = club.tournaments.enter
    await asyncio.gather(*(enter(t.id, one.id, director, True, substitute) for one in players))


def _in_turn(t: Tournament, commands: Iterable[Command], now: int) -> list[Event]:
    events: list[Event] = []
    for command in commands:
        decided = command.decide(t, now)
        t = after(t, decided)
        events += decided
    return events
