"""How a tournament or a room hosts a table.

    table = tables.open(id, setting, host)    # Now `/play/{id}` and the socket serve it.
    await tables.deal(table, hand_id, dealt)  # Deals, or takes the hand up from the log.
    table.set(new_setting)                    # Whenever anything in it changes.
    table.clear()                             # Takes a finished hand off the table.
    tables.remove(table)

The table runs each hand to its end: moves, clocks, bots, absences and escapes. The host decides who
sits where and when to deal, and may read `table.hand`, `table.playing`, `table.is_online(player)`
and `table.stand_ins`. Tables live in memory; after a restart the host opens them again.
"""

from typing import Protocol, runtime_checkable

from msgspec import Struct

from domain.errors import Parameter
lazy from application.tables.table import Table


class Phrase(Struct, frozen=True):
    """Worded at the edge, from `web.wording.play.PHRASES`."""

    code: str
    parameters: dict[str, Parameter] = {}


class Sitter(Struct, frozen=True):
    player: str
    name: str
    bot: bool = False  # A bot plays this seat, and nobody can take over.
    total: int | None = None  # The score so far, as the host counts it.
    note: Phrase | None = None  # Shown beside the name between hands.
    buttons: tuple[str, ...] = ()  # What this player may ask of the host; each is a phrase's code.
    ready: str | None = None  # The phrase on the button that sends their words to a `Dealer`.
    ready_at_once: bool = False  # They have already asked to play, so their client presses it.


class Setting(Struct, frozen=True, kw_only=True):
    """While a hand is in play, `seats` must hold the players that it was dealt to."""

    game: str
    title: Phrase
    home: str  # The path of the page that the table belongs to.
    seats: tuple[Sitter | None, ...]
    move_seconds: int = 30
    grace_seconds: int = 180
    paused: bool = False
    sealed: bool = False  # Nobody but its players may see anything of it.
    notice: Phrase | None = None  # What the table is waiting for between hands.
    next_deal_at: int | None = None
    guest_buttons: tuple[str, ...] = ()  # For those who are signed in and have no seat here.
    summons: bool = False  # Its players are called to it from wherever they are.
    practice: bool = False  # It has no clock, and is not listed as anyone's place.
    fines: bool = True  # Without them, leaving or staying away is no escape.
    commitment: str | None = None  # To the secret of the hand in play, or else of the next.
    invitation: str | None = None  # The path of a page for asking friends to the table.


class Host(Protocol):
    def changed(self, table: Table) -> None:
        """A hand has ended, or a seated player has come, gone or been stood in for."""

    async def request(self, table: Table, player: str, button: str) -> None:
        """One of the player's buttons, or "leave" once any fine is stored. May raise `Refused`."""


@runtime_checkable
class Dealer(Host, Protocol):
    """A host that takes the players' words for the shuffle before each deal."""

    async def ready(self, table: Table, player: str, commitment: str, words: str) -> None:
        """`commitment` is the one that the player was shown. May raise `Refused`."""
