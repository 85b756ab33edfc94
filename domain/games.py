"""The registry of games."""

from domain.anshan import ANSHAN
from domain.bendi import BENDI
from domain.errors import Malformed
from domain.events import SHARED_EVENTS, Event
from domain.game import Game

GAMES = {game.id: game for game in (ANSHAN, BENDI)}

HAND_EVENTS: tuple[type[Event], ...] = (
    *SHARED_EVENTS,
    *(event for game in GAMES.values() for event in game.events),
)


def game_named(name: str) -> Game:
    if name not in GAMES:
        raise Malformed("unknown_game", game=name, known=", ".join(GAMES))
    return GAMES[name]
