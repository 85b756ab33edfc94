"""The hand record: the portable form of one hand."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from domain.actions import Action
from domain.cards import Cards
from domain.errors import Malformed
from domain.events import Dealt, Event, Move
from domain.game import Game
from domain.games import GAMES, game_named
from domain.notation import excerpt, parse_action, parse_cards, parse_time

MOST_ACTIONS = 2_000  # No legal hand has more than about 450.


class Record(Struct, frozen=True):
    """A parsed record. Its actions have not been judged."""

    deal: Dealt
    actions: tuple[Action, ...]
    players: tuple[str, ...] | None = None
    played_at: datetime | None = None
    id: str | None = None


class _Written(Struct):
    game: str
    first: Annotated[int, Meta(ge=0, le=3)]
    hands: Annotated[list[str], Meta(min_length=4, max_length=4)]
    kitty: str
    actions: Annotated[list[str], Meta(max_length=MOST_ACTIONS)]
    rules: dict[str, Any] | None = None
    players: Annotated[tuple[str, ...], Meta(min_length=4, max_length=4)] | None = None
    played_at: str | None = None
    id: Annotated[str, Meta(min_length=1, max_length=200)] | None = None
    rated: bool = True


def parse_record(value: object) -> Record:
    """Reads a decoded JSON object, or raises `Malformed`."""
    try:
        written = msgspec.convert(value, _Written)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed("bad_shape", detail=str(error)) from None
    game = game_named(excerpt(written.game))
    hands, kitty = tuple(map(parse_cards, written.hands)), parse_cards(written.kitty)
    _check_deal(game, hands, kitty)
    rules = game.house_rules(written.rules or {})
    return Record(
        Dealt(game.id, rules, game.rules_version, written.first, hands, kitty, rated=written.rated),
        _parse_actions(written.actions, game),
        written.players,
        None if written.played_at is None else parse_time(written.played_at),
        written.id,
    )


def write_record(record: Record) -> dict[str, Any]:
    """The record as a JSON object, in the standard spelling."""
    deal = record.deal
    written = {
        "id": record.id,
        "game": deal.game,
        "rules": deal.rules,
        "first": deal.first,
        "players": record.players and list(record.players),
        "played_at": record.played_at and record.played_at.isoformat(),
        "rated": deal.rated,
        "hands": [" ".join(hand) for hand in deal.hands],
        "kitty": " ".join(deal.kitty),
        "actions": list(map(str, record.actions)),
    }
    return {key: value for key, value in written.items() if value is not None}


def actions_in(events: Iterable[Event]) -> tuple[Action, ...]:
    return tuple([event.action() for event in events if isinstance(event, Move)])


def _parse_actions(texts: list[str], game: Game) -> tuple[Action, ...]:
    actions: list[Action] = []
    try:
        for text in texts:
            actions.append(parse_action(text, game.kinds))
    except Malformed as error:
        place = {"action": len(actions) + 1, "written": excerpt(texts[len(actions)])}
        raise Malformed(error.code, **error.parameters, **place) from None  # type: ignore[arg-type]
    return tuple(actions)


@cache
def _sorted_deck(game: str) -> list[str]:
    return sorted(GAMES[game].deck)


def _check_deal(game: Game, hands: tuple[Cards, ...], kitty: Cards) -> None:
    dealt = sorted(sum(hands, kitty))
    if dealt != _sorted_deck(game.id):
        counts, deck = Counter(dealt), Counter(game.deck)
        surplus = excerpt(" ".join(f"{card}×{counts[card]}" for card in counts - deck))
        missing = excerpt(" ".join((deck - counts).elements()))
        if surplus and missing:
            raise Malformed("deal_differs", surplus=surplus, missing=missing)
        if surplus:
            raise Malformed("deal_has_surplus", surplus=surplus)
        raise Malformed("deal_lacks", missing=missing)
    for seat, hand in enumerate(hands):
        if len(hand) != game.hand_size:
            raise Malformed("wrong_hand_size", seat=seat, given=len(hand), needed=game.hand_size)
