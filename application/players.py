"""Adding players to the club."""

from application.log.mapper import StoredEvent, Tip, chain
from application.log.stream import Stream
from application.log.writer import Writer
from domain.chain import Agent, Stamped
from domain.events import Event
from domain.players import HOUSE_BOT_PREFIX, PlayerAdded, player_id


async def add_player(
    writer: Writer, handle: str, by: Agent, who: str | None = None, bot: bool = False
) -> bool:
    """False if the club already has a player with this handle."""

    def decide(exists: bool) -> tuple[Event, ...]:
        return () if exists else (PlayerAdded(handle, bot),)

    stream: Stream[bool] = await writer.open(player_id(handle), False, lambda _state, _event: True)
    return bool(await writer.execute(stream, decide, by, who))


def imported_player(handle: str, now: int) -> list[StoredEvent]:
    """An append for `Store.commit`, which declines it if the player exists."""
    added = PlayerAdded(handle, bot=handle.startswith(HOUSE_BOT_PREFIX))
    return chain(Tip(player_id(handle)), [Stamped(added, now, "import")])
