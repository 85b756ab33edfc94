"""What to offer the seat in turn, so that a table's buttons need know no rules.

Like a bot, it has only the seat's view and its legal actions to go on.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import Struct

from domain import bots
from domain.actions import Action, Bid, Bury, NameTrump, Pass, Play
from domain.bendi.ranks import RANK_OF
from domain.cards import JOKERS, Card, Cards
from domain.errors import Refused
from domain.games import GAMES
from domain.hand import Hand, decide
from domain.view import View

MOST_HINTS = 60
_MOST_WEIGHED = 400

# Games whose plays vary in size and ignore suits. Their legal actions name one choice of suits.
_RANKS: dict[str, Mapping[Card, int]] = {"bendi": RANK_OF}


class Offer(Struct, frozen=True, omit_defaults=True):
    """`moves` need no cards. `verb` takes some of `cards`: `count` of them, if that is fixed."""

    moves: tuple[str, ...] = ()
    verb: str | None = None
    cards: Cards = ()
    count: int | None = None


def spelled(action: Action) -> str:
    """As in a hand record, less the seat."""
    return str(action).partition(" ")[2]


def offer_of(game: str, held: Cards, legal: Sequence[Action]) -> Offer:
    ranks = _RANKS.get(game)
    alike: dict[Card, object] = {card: ranks[card] if ranks else card for card in held}
    unused, moves, example = set(alike.values()), [], None
    for action in legal:
        if isinstance(action, Bid | Pass | NameTrump):
            moves.append(spelled(action))
        elif isinstance(action, Play | Bury):
            example = action
            unused.difference_update(map(alike.get, action.cards))
            if not unused:
                break
    if example is None:
        return Offer(tuple(moves))
    return Offer(
        moves=tuple(moves),
        verb="bury" if isinstance(example, Bury) else "play",
        cards=tuple(card for card in held if alike[card] not in unused),
        count=None if ranks else len(example.cards),
    )


def hints(view: View, legal: Sequence[Action]) -> list[Action]:
    """A bot's choice, then the other plays, those that spend the fewest jokers first."""
    plays = [action for action in legal[:_MOST_WEIGHED] if isinstance(action, Play)]
    plays.sort(key=lambda play: sum(card in JOKERS for card in play.cards))
    return list(dict.fromkeys([bots.choose(view, legal), *plays]))[:MOST_HINTS]


def kinds_open_to(hand: Hand, play: Play) -> list[str]:
    """The kinds that these cards could be played as."""
    kinds = []
    for kind in GAMES[hand.deal.game].kinds:
        with suppress(Refused):
            decide(hand, Play(play.seat, play.cards, kind))
            kinds.append(kind)
    return kinds
