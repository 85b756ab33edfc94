"""What an Anshan table shows."""

from msgspec import Struct

from domain.anshan.table import AnshanTable, Trick
from domain.cards import Cards
from web.frames.spot import Spot


class AnshanExtras(Struct, frozen=True, tag="anshan", tag_field="game"):
    trump: str | None
    buried: Cards | None
    defender_points: int
    set_at: int | None
    trick: int  # The number of the one on the table; 0 before the first lead.
    last_trick: Trick | None


def lay_out(table: AnshanTable) -> tuple[dict[int, Spot], AnshanExtras]:
    """A finished trick stays on the table until the next lead."""
    spots: dict[int, Spot] = {}
    last = table.tricks[-1] if table.tricks else None
    if table.trick and table.leader is not None:
        spots = _in_turn(table.leader, table.trick)
    elif last:
        spots = _in_turn(last.leader, last.cards)
        spots[last.winner] = Spot(spots[last.winner].cards, best=True, points=last.points)
    number = len(table.tricks) + bool(table.trick)
    points = table.defender_points, table.set_at
    return spots, AnshanExtras(table.trump, table.buried, *points, number, last)


def _in_turn(leader: int, cards: Cards) -> dict[int, Spot]:
    return {(leader + later) % 4: Spot((card,)) for later, card in enumerate(cards)}
