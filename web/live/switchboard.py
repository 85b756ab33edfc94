"""Every open socket: which table each follows, and what each is told when something changes."""

import asyncio
import logging
from functools import partial

from application.accounts.revocations import revoked
from application.club import Club
from application.failures import Failures
from application.tables.table import Change, Table
from domain.errors import Refused
from web.live.client import Client
from web.live.messages import HandMessages, places, table_message

MOST_SOCKETS_A_PLAYER = 8
MOST_SPECTATORS = 500  # At one table.
CHECK_SIGN_INS_EVERY = 2_000

logger = logging.getLogger(__name__)

Clients = dict[Client, None]  # A set that keeps its order.


class Switchboard:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._by_player: dict[str | None, Clients] = {}
        self._by_table: dict[Table, Clients] = {}
        self._checking = False
        self._check: asyncio.Task[None] | None = None
        self._failures = Failures(
            logger, "The sockets' sign-ins could not be checked; trying again"
        )
        club.tables.seat_listeners.append(self._tell_places)

    def count(self) -> int:
        return sum(map(len, list(self._by_player.values())))

    def join(self, client: Client, table_id: str | None) -> None:
        own = self._by_player.setdefault(client.player, {})
        own[client] = None
        if client.player:
            for oldest in list(own)[:-MOST_SOCKETS_A_PLAYER]:
                oldest.dismiss(Refused("too_many_sockets", most=MOST_SOCKETS_A_PLAYER))
            client.tell(places(self._club.tables.of(client.player), client.language))
        if not self._checking:
            self._check_later()
        if table_id is not None:
            self._follow(client, table_id)
        elif client.player is None:
            raise Refused("sign_in_needed")

    def part(self, client: Client) -> None:
        own = self._by_player[client.player]
        del own[client]
        if not own:
            del self._by_player[client.player]
        if table := client.table:
            self._by_table.get(table, {}).pop(client, None)
            if client.player:
                table.disconnect(client.player)

    def show(self, table: Table, clients: Clients, change: Change = "table") -> None:
        messages = HandMessages(table, table.hand) if table.hand and clients else None
        for client in clients:
            if change != "move":
                if not table.admits(client.player):
                    client.dismiss(Refused("table_sealed"))
                    continue
                now = self._club.clock.now()
                client.tell(table_message(table, client.player, client.language, now))
            if messages and (viewer := table.viewer(client.player)) is not None:
                client.send(messages.to(viewer, client.language))

    def _follow(self, client: Client, table_id: str) -> None:
        if (table := self._club.tables.by_id.get(table_id)) is None:
            raise Refused("table_closed")
        if not table.admits(client.player):
            raise Refused("table_sealed")
        if table not in self._by_table:
            self._by_table[table] = {}
            table.listeners.append(partial(self._changed, table))
        audience = self._by_table[table]
        if table.seat_of(client.player) is None and len(audience) >= MOST_SPECTATORS:
            raise Refused("too_many_spectators", most=MOST_SPECTATORS)
        client.table = table
        if client.player:
            table.connect(client.player)
        audience[client] = None
        self.show(table, {client: None})

    def _changed(self, table: Table, change: Change) -> None:
        if change == "closed":
            for client in self._by_table.pop(table, {}):
                client.dismiss(Refused("table_closed"))
        else:
            self.show(table, self._by_table.get(table, {}), change)

    def _tell_places(self, player: str) -> None:
        for client in self._by_player.get(player, ()):
            client.tell(places(self._club.tables.of(player), client.language))

    def _check_later(self) -> None:
        def begin() -> None:
            self._check = asyncio.create_task(self._check_sign_ins())

        self._checking = bool(self._by_player)
        if self._checking:
            self._club.clock.after(CHECK_SIGN_INS_EVERY, begin)

    async def _check_sign_ins(self) -> None:
        """All at once, and from the database, since another process may have revoked one."""
        clients = [client for own in self._by_player.values() for client in own]
        with self._failures.logged_once():
            for client in await asyncio.to_thread(self._signed_out, clients):
                if client in self._by_player.get(client.player, ()):
                    client.dismiss(Refused("sign_in_needed"))
        self._check_later()

    def _signed_out(self, clients: list[Client]) -> list[Client]:
        public = self._club.reads.settings.get().public
        used = [client.user.credential.id for client in clients if client.user]
        gone = revoked(self._club.databases.accounts, used)
        return [c for c in clients if (c.user.credential.id in gone if c.user else not public)]
