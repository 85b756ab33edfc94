"""The halls of each game, their rooms, and what it takes to play in them."""

from typing import Annotated, Literal, cast, get_args

from msgspec import Meta, Struct

from domain.errors import Malformed, Refused
from domain.events import Event, HouseRules
from domain.games import GAMES

STAKES_STREAM = "stakes"
LARGEST_MINIMUM = 1_000_000_000

Hall = Literal["raise", "queue"]  # 举手 and 排队
HALLS: tuple[Hall, ...] = get_args(Hall)

Minimum = Annotated[int, Meta(ge=-LARGEST_MINIMUM, le=LARGEST_MINIMUM)]


class RoomTerms(Struct, frozen=True, forbid_unknown_fields=True):
    """`minimum` is the least total that may play; null admits everyone."""

    stake: int
    minimum: Minimum | None = None


# 群众, 村长, 镇长 and 区长.
LEVELS = {
    "masses": RoomTerms(1),
    "village": RoomTerms(5, 160),
    "town": RoomTerms(15, 920),
    "district": RoomTerms(30, 3_200),
}

# By game, then by level. Both halls of a game share them.
Stakes = dict[str, dict[str, RoomTerms]]
DEFAULT_STAKES: Stakes = {id: LEVELS for id, game in GAMES.items() if game.stake_rule}


class StakesSet(Event, frozen=True):
    topic = "rooms.stakes.1"
    game: str
    levels: dict[str, RoomTerms]


class Room(Struct, frozen=True):
    """A game without stakes has one room in each hall, with no level."""

    game: str
    hall: Hall
    level: str | None

    @property
    def id(self) -> str:
        return "-".join(filter(None, (self.game, self.hall, self.level)))

    def terms(self, stakes: Stakes) -> RoomTerms | None:
        return stakes[self.game][self.level] if self.level else None

    def rules(self, stakes: Stakes) -> HouseRules:
        return _rules_under(self.game, self.terms(stakes))


ROOMS = {
    room.id: room
    for game in GAMES
    for hall in HALLS
    for room in [Room(game, hall, level) for level in DEFAULT_STAKES.get(game, [None])]
}


def set_stakes(stakes: Stakes, game: str, levels: dict[str, RoomTerms]) -> list[Event]:
    """Levels that are not named keep their terms."""
    if game not in stakes:
        raise Refused("no_stakes")
    if not levels.keys() <= LEVELS.keys():
        raise Malformed("unknown_level", known=", ".join(LEVELS))
    for terms in levels.values():
        _rules_under(game, terms)
    changed = stakes[game] | levels
    return [] if changed == stakes[game] else [StakesSet(game, changed)]


def evolve_stakes(stakes: Stakes, event: Event) -> Stakes:
    change = cast(StakesSet, event)
    return stakes | {change.game: change.levels}


def _rules_under(game: str, terms: RoomTerms | None) -> HouseRules:
    rule = GAMES[game].stake_rule
    return GAMES[game].house_rules({rule: terms.stake} if rule and terms else {})
