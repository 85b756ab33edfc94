"""Deciding a stream's events again, to see that each is what the rules give."""

from collections.abc import Callable, Sequence

from domain import fair_deal
from domain import hand as hands
from domain.chain import Entry
from domain.events import Abandoned, DealProof, Dealt, Event, Move
from domain.faults import fault_at
from domain.games import GAMES
from domain.hand import Hand


class Replay[S]:
    """`decide_again` gives the events of whatever command the given event was the first of."""

    def __init__(
        self,
        state: S,
        evolve: Callable[[S, Event], S],
        decide_again: Callable[[S, Event], Sequence[Event]],
        code: str,
    ) -> None:
        self.state = state
        self.owed: Sequence[Event] = ()  # What must come next, from the same command.
        self._evolve = evolve
        self._decide_again = decide_again
        self._code = code

    def step(self, entry: Entry) -> None:
        event = entry.stamped.event
        try:
            due = self.owed or self._decide_again(self.state, event)
            if agrees := due[0] == event:
                self.state, self.owed = self._evolve(self.state, event), due[1:]
        except Exception as error:  # A forged event can break the rules' code in any way.
            raise fault_at(self._code, entry) from error
        if not agrees:
            raise fault_at(self._code, entry)


def replay_of_hand(deal: Dealt) -> Replay[Hand]:
    return Replay(hands.begin(deal), hands.evolve, _move_again, "move_differs")


def is_whole(deal: Dealt) -> bool:
    """Whether it is the game's deck, dealt to four players under rules that the game has."""
    game = GAMES[deal.game]
    return (
        sorted(sum(deal.hands, deal.kitty)) == sorted(game.deck)
        and [len(hand) for hand in deal.hands] == [game.hand_size] * 4
        and len(deal.players) == 4
        and 0 <= deal.first <= 3
        and (deal.rules_version, deal.rules) == (game.rules_version, game.house_rules(deal.rules))
    )


def secret_gives(secret: str, proof: DealProof) -> bool:
    again = fair_deal.prove(secret, proof.label, proof.contributions)
    return (again.commitment, again.seed) == (proof.commitment, proof.seed)


def proof_gives(proof: DealProof, deal: Dealt) -> bool:
    return fair_deal.deal_cards(GAMES[deal.game], proof) == (deal.hands, deal.kitty)


def _move_again(hand: Hand, event: Event) -> Sequence[Event]:
    if isinstance(event, Move):
        if not 0 <= event.seat <= 3:
            raise ValueError("no such seat")
        return hands.decide(hand, event.action())
    if isinstance(event, Abandoned):
        return hands.abandon(hand, event.director, event.reason)
    raise ValueError(f"{event.topic} follows from no action")
