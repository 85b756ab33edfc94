"""Questions about a finished hand: why this score, is it right, and what would give another?"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import cast

from msgspec import Struct, inspect
from msgspec.structs import replace

from domain.events import Abandoned, BidMade, Dealt, Escaped, Event, Move, Scores, Settled
from domain.game import Game
from domain.games import GAMES
from domain.hand import abandon, fold, with_fines
from domain.reasons import KeyMove, Variation
from domain.record import Record, actions_in
from domain.verdict import Verdict, judge


class Rejudged(Struct, frozen=True):
    """`differs_at` is the first move whose stored events are not what the rules give."""

    moves: int
    scores: Scores | None
    differs_at: int | None


def key_moves(events: Sequence[Event]) -> list[KeyMove]:
    """Here and below, `events` run from the deal to the settlement."""
    deal, settled = cast(Dealt, events[0]), cast(Settled, events[-1])
    moves = [event for event in events if isinstance(event, Move)]
    found = list(GAMES[deal.game].key_moves(moves, settled))
    for number, move in enumerate(moves, 1):
        if isinstance(move, Escaped):
            found.append(KeyMove(number, "escape", move.seat, settled.fines[move.seat]))
        elif isinstance(move, BidMade) and move.amount == settled.bid:
            found.append(KeyMove(number, "bid", move.seat, move.amount))
    return sorted(found, key=lambda key: key.move)


def rejudge(events: Sequence[Event]) -> Rejudged:
    """Puts every action through the rules again."""
    verdict, stored = _judged(cast(Dealt, events[0]), events), events[1:]
    fresh = list(verdict.events)
    if verdict.status == "unfinished" and isinstance(stop := events[-2], Abandoned):
        fresh += abandon(verdict.hand, stop.director, stop.reason)
    moves, differs_at = 0, None
    for was, should_be in zip_longest(stored, fresh):
        moves += isinstance(was, Move)
        if differs_at is None and was != should_be:
            differs_at = moves
    scores = next((event.scores for event in fresh if isinstance(event, Settled)), None)
    return Rejudged(moves, scores, differs_at)


def single_changes(events: Sequence[Event], seat: int, expected: int) -> list[Variation]:
    """Each change that alone would have given the seat the score it expected."""
    if cast(Settled, events[-1]).scores[seat] == expected:
        return []
    tried = _variations(events, seat, expected)
    return [one for one in tried if one.settled.scores[seat] == expected]


def _variations(events: Sequence[Event], seat: int, expected: int) -> Iterator[Variation]:
    deal, settled = cast(Dealt, events[0]), cast(Settled, events[-1])
    game = GAMES[deal.game]
    if settled.fines[seat]:
        yield Variation("fine_waived", _without_fine(settled, seat), settled.fines[seat])
    if settled.facts:  # Played to its end.
        for other in game.variations(fold(events).phase, settled):
            yield replace(other, settled=with_fines(other.settled, settled.escapes))
    for rule, value in (*_rule_choices(game), *game.figures_to_try(expected)):
        if value != deal.rules[rule]:
            # Under another rule the same actions may end the hand sooner, or not be legal.
            verdict = _judged(replace(deal, rules=deal.rules | {rule: value}), events)
            if verdict.hand.settlement:
                yield Variation("house_rule", verdict.hand.settlement, value, rule)


def _without_fine(settled: Settled, seat: int) -> Settled:
    plain = replace(settled, scores=unfined(settled.scores, settled.fines))
    return with_fines(plain, tuple(one for one in settled.escapes if one.seat != seat))


def unfined(played: Scores, fines: Scores) -> Scores:
    return tuple(score + fine for score, fine in zip(played, fines, strict=True))


def _rule_choices(game: Game) -> Iterator[tuple[str, str | int | bool]]:
    for field in cast(inspect.StructType, inspect.type_info(game.rules_type)).fields:
        if isinstance(field.type, inspect.LiteralType):
            yield from ((field.name, value) for value in field.type.values if value is not None)
        elif isinstance(field.type, inspect.BoolType):
            yield from ((field.name, value) for value in (False, True))


def _judged(deal: Dealt, events: Sequence[Event]) -> Verdict:
    return judge(Record(deal, actions_in(events)))
