"""A socket from its opening to its close. Every command gets exactly one answer."""

import asyncio
from contextlib import suppress

from application.club import Club
from application.tables.live import LiveHand
from application.tables.setting import Dealer
from application.tables.table import Table
from domain.actions import Escape
from domain.errors import Problem, Refused
from domain.games import GAMES
from domain.hand import legal_actions
from domain.notation import parse_action
from domain.offer import hints, spelled
from domain.view import view_of
from web.live import commands
from web.live.client import Client
from web.live.messages import Done, refusal
from web.live.switchboard import Switchboard


class Session:
    def __init__(self, club: Club, switchboard: Switchboard, client: Client) -> None:
        self._club = club
        self._switchboard = switchboard
        self._client = client
        self._hints: tuple[object, list[str]] = None, []  # With the state that they are for.

    async def run(self, table_id: str | None) -> None:
        with suppress(TimeoutError):
            async with self._client.patience, asyncio.TaskGroup() as tasks:
                closing = tasks.create_task(self._client.close_when_dismissed())
                # In a task of its own, or each command would wake every layer of the site.
                tasks.create_task(self._attend(table_id, closing))

    async def _attend(self, table_id: str | None, closing: asyncio.Task[None]) -> None:
        client = self._client
        try:
            self._switchboard.join(client, table_id)
            await self._listen()
            if not client.dismissed:
                closing.cancel()
        except Refused as why:
            client.dismiss(why)
        finally:
            self._switchboard.part(client)

    async def _listen(self) -> None:
        client = self._client
        while (received := await client.socket.receive())["type"] == "websocket.receive":
            text = received.get("text") or received.get("bytes") or ""
            client.count_command()
            if len(text) > commands.LONGEST_COMMAND:
                raise Refused("command_too_long", longest=commands.LONGEST_COMMAND)
            if client.dismissed:
                return
            try:
                client.answer(await self._obey(commands.read_command(text)))
            except Problem as problem:
                client.answer(refusal(commands.id_in(text), problem, client.language))
                if problem.code == "stale_move" and client.table:
                    self._switchboard.show(client.table, {client: None})

    async def _obey(self, command: commands.AnyCommand) -> Done:
        table, player = self._client.table, self._client.player
        if isinstance(command, commands.Ping):
            return Done(command.id)
        if player is None:
            raise Refused("sign_in_needed")
        on_table = table.hand.stream.id if table and table.hand else None
        if isinstance(command, (commands.Move, commands.Leave)) and command.hand != on_table:
            if version := await self._club.tables.answered(command.hand or "", player, command.id):
                return Done(command.id, version if isinstance(command, commands.Move) else None)
            if isinstance(command, commands.Move):
                raise Refused("hand_over")
        if table is None:
            raise Refused("no_seat_here")
        match command:
            case commands.Move():
                self._client.hold()
                return Done(command.id, await _move(table, player, command))
            case commands.Hint():
                return Done(command.id, hints=self._hint(table, player))
            case commands.Auto():
                table.set_auto(player, command.on)
            case commands.Leave():
                await _leave(table, player, command)
            case commands.Press():
                if command.button not in table.buttons_for(player):
                    raise Refused("button_gone")
                await table.host.request(table, player, command.button)
            case commands.Ready():
                if not isinstance(table.host, Dealer):
                    raise Refused("button_gone")
                await table.host.ready(table, player, command.commitment, command.words)
        return Done(command.id)

    def _hint(self, table: Table, player: str) -> list[str]:
        live, seat = _held(table, player)
        hand = live.stream.state
        if hand.turn != seat:
            raise Refused("hand_over" if hand.settlement else "not_your_turn")
        if self._hints[0] is not hand:
            found = hints(view_of(hand, seat), legal_actions(hand, seat))
            self._hints = hand, list(map(spelled, found))
        return self._hints[1]


def _held(table: Table, player: str) -> tuple[LiveHand, int]:
    if table.hand is None or (seat := table.hand.seat_of(player)) is None:
        raise Refused("no_seat_here")
    return table.hand, seat


async def _move(table: Table, player: str, command: commands.Move) -> int:
    hand, seat = _held(table, player)
    action = parse_action(f"{seat} {command.move}", GAMES[table.setting.game].kinds)
    if isinstance(action, Escape):
        raise Refused("fine_not_accepted", fine=hand.fine_for(seat) or 0)
    return await table.move(hand, action, command.id, command.version, command.ask_kind)


async def _leave(table: Table, player: str, command: commands.Leave) -> None:
    if player not in table.people():
        raise Refused("no_seat_here")
    if table.playing:
        hand, seat = _held(table, player)
        if table.fine_for(seat) is not None:
            agreed = command.fine if command.hand == hand.stream.id else None
            await table.escape(hand, seat, command.id, agreed)
    await table.host.request(table, player, "leave")
