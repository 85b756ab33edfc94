"""The hand record: the portable form of one hand."""

import json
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
from domain.events import Dealt, Event, HouseRules, Move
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
    except msgspec.ValidationError, UnicodeError:
        raise _misshapen(value) from None
    if written.id and not written.id.isprintable():
        raise Malformed("mistyped_id", text=excerpt(written.id))
    game = game_named(excerpt(written.game))
    hands, kitty = tuple(map(parse_cards, written.hands)), parse_cards(written.kitty)
    _check_deal(game, hands, kitty)
    rules = _house_rules(game, written.rules or {})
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


def _misshapen(value: object) -> Malformed:
    """Finds the key at fault, so that the message need not be the library's English."""
    if isinstance(value, dict):
        for field in msgspec.structs.fields(_Written):
            if field.name in value:
                try:
                    msgspec.convert(value[field.name], field.type)
                except msgspec.ValidationError, UnicodeError:
                    return Malformed(f"mistyped_{field.name}", text=_quoted(value[field.name]))
            elif field.required:
                return Malformed("missing_key", key=field.name)
        return Malformed("bad_key")
    return Malformed("not_an_object", text=_quoted(value))


def _house_rules(game: Game, chosen: dict[str, Any]) -> HouseRules:
    try:
        return game.house_rules(chosen)
    except Malformed, UnicodeError:
        types = {field.name: field.type for field in msgspec.structs.fields(game.rules_type)}
        for rule, value in chosen.items():
            if rule not in types:
                known = ", ".join(types)
                raise Malformed(
                    "unknown_rule", rule=excerpt(rule), game=game.id, known=known
                ) from None
            try:
                msgspec.convert(value, types[rule])
            except msgspec.ValidationError, UnicodeError:
                allowed = _allowed(types[rule])
                raise Malformed(
                    "bad_rule_value", rule=rule, text=_quoted(value), allowed=allowed
                ) from None
        raise


def _allowed(rule_type: Any) -> str:
    schema = msgspec.json.schema(rule_type)
    if "minimum" in schema:
        return f"{schema['minimum']} … {schema.get('maximum', '')}"
    return ", ".join(map(_quoted, schema.get("enum", (True, False))))


def _quoted(value: object) -> str:
    return excerpt(json.dumps(value, ensure_ascii=False, default=repr, skipkeys=True))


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
