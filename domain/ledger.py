"""How anything but a plain settlement reaches the players' totals."""

from typing import ClassVar

from msgspec import Struct

from domain.events import Event, Scores


class Credit(Struct, frozen=True):
    """A change to one total. `hands` is +1 when a hand starts to count, -1 when it stops."""

    hand: str
    player: str
    points: int
    hands: int


class HandStatus(Struct, frozen=True):
    """Whose an open hand now is, and whether it counts."""

    hand: str
    players: tuple[str, ...]
    voided: bool


class Crediting(Event, frozen=True):
    """An event that opens hands or changes open ones, and carries its own ledger lines."""

    line_kind: ClassVar[str]
    game: str
    rated: bool
    hands: tuple[HandStatus, ...]
    credits: tuple[Credit, ...]


def credits_between(hand: str, before: dict[str, int], after: dict[str, int]) -> tuple[Credit, ...]:
    """The lines that take a hand from one set of scores, by player, to another."""
    return tuple(
        Credit(
            hand,
            player,
            after.get(player, 0) - before.get(player, 0),
            (player in after) - (player in before),
        )
        for player in before | after
        if before.get(player) != after.get(player)
    )


def by_player(players: tuple[str, ...], scores: Scores | None) -> dict[str, int]:
    """Empty for a hand that does not count."""
    return {} if scores is None else dict(zip(players, scores, strict=True))
