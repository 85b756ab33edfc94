"""What pages and the API both ask of the read models."""

from collections.abc import Iterable
from typing import Annotated

from fastapi import Query
from msgspec import Struct

from application.club import Club
from domain.games import GAMES
from domain.titles import next_title, title_for
from projections.hands import HandSummary
from web.visit import found

GameFilter = Annotated[str | None, Query(pattern=f"^({'|'.join(GAMES)})$")]


class NextTitle(Struct, frozen=True):
    title: str
    points: int


class Total(Struct, frozen=True):
    """A player's standing in one game. `place` is null until a rated hand is played."""

    game: str
    points: int
    hands: int
    place: int | None
    title: str
    next: NextTitle | None


def known_game(game: str) -> str:
    return found(GAMES.get(game)).id


def handles_in(club: Club, hands: Iterable[HandSummary]) -> dict[str, str]:
    players = club.reads.players.by_id(id for hand in hands for id in hand.players)
    return {id: player.handle for id, player in players.items()}


def handles_by_seat(club: Club, hand: HandSummary) -> tuple[str, ...]:
    return tuple(map(handles_in(club, [hand]).__getitem__, hand.players))


def totals_of(club: Club, player: str) -> list[Total]:
    ranks = {rank.game: rank for rank in club.reads.ledger.ranks_of(player)}
    totals = []
    for game in GAMES:
        rank = ranks.get(game)
        points, hands, place = (rank.points, rank.hands, rank.place) if rank else (0, 0, None)
        above = next_title(points)
        following = NextTitle(above[1], above[0]) if above else None
        totals.append(Total(game, points, hands, place, title_for(points), following))
    return totals
