"""A hand's life in any game: whose turn it is, escapes, and the end."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.actions import Action, Escape
from domain.errors import Refused
from domain.events import NO_SCORES, Abandoned, Dealt, Escaped, Event, Settled
from domain.game import Phase
from domain.games import GAMES

ABANDONED = "abandoned"

_NO_PHASE_HEARS = frozenset((Settled, Escaped, Abandoned))


class Hand(Struct, frozen=True, gc=False):
    deal: Dealt
    phase: Phase
    escapes: tuple[Escaped, ...] = ()
    settlement: Settled | None = None

    @property
    def turn(self) -> int | None:
        return None if self.settlement else self.phase.turn


def begin(deal: Dealt) -> Hand:
    return Hand(deal, GAMES[deal.game].start(deal))


def decide(hand: Hand, action: Action) -> tuple[Event, ...]:
    """The action's move and whatever follows from it, or `Refused`."""
    if hand.settlement is not None:
        raise Refused("hand_over")
    if type(action) is Escape:
        return _escape(hand, action.seat)
    phase = hand.phase
    if action.seat != phase.turn:
        raise Refused("not_your_turn", turn=phase.turn)
    events = phase.decide(action)
    if hand.escapes and isinstance(last := events[-1], Settled):
        return (*events[:-1], with_fines(last, hand.escapes))
    return events


def abandon(hand: Hand, director: str, reason: str) -> tuple[Event, ...]:
    if hand.settlement is not None:
        raise Refused("hand_over")
    return Abandoned(director, reason), Settled(ABANDONED, NO_SCORES, redeal=True)


def evolve(hand: Hand, event: Event) -> Hand:
    if type(event) not in _NO_PHASE_HEARS:
        return Hand(hand.deal, hand.phase.evolve(event), hand.escapes)
    if type(event) is Settled:
        return Hand(hand.deal, hand.phase, hand.escapes, event)
    if type(event) is Escaped:
        return Hand(hand.deal, hand.phase, (*hand.escapes, event))
    return hand


def fold(events: Iterable[Event]) -> Hand:
    """The hand after its stored events, of which the deal is the first. Nothing is judged."""
    deal, *rest = events
    if not isinstance(deal, Dealt):
        raise ValueError(f"a hand cannot begin with {deal.topic}")
    hand = begin(deal)
    for event in rest:
        hand = evolve(hand, event)
    return hand


def legal_actions(hand: Hand, seat: int) -> Sequence[Action]:
    """All that the seat may do now, other than escape."""
    phase = hand.phase
    return phase.legal() if seat == phase.turn and hand.settlement is None else ()


def with_fines(settled: Settled, escapes: tuple[Escaped, ...]) -> Settled:
    scores, fines = list(settled.scores), list(NO_SCORES)
    for escape in escapes:
        fine = escape.fine
        if escape.floor is not None:
            fine = min(fine, scores[escape.seat] - escape.floor)
        fines[escape.seat] = fine
        scores[escape.seat] -= fine
    return replace(settled, scores=tuple(scores), escapes=escapes, fines=tuple(fines))


def _escape(hand: Hand, seat: int) -> tuple[Event, ...]:
    if any(escape.seat == seat for escape in hand.escapes):
        raise Refused("already_escaped")
    escaped = hand.phase.escape(seat)
    if hand.deal.rules["after_escape"] == "play_on":
        return (escaped,)
    ended = Settled("escaped", NO_SCORES)
    if hand.phase.name != "bidding":
        ended = replace(ended, soloist=hand.phase.auction.bidder, bid=hand.phase.auction.bid)
    return escaped, with_fines(ended, (escaped,))
