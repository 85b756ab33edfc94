"""What is offered is exactly what the rules accept."""

from hypothesis import given, settings
from hypothesis import strategies as st

from domain.actions import Bury, Play
from domain.games import GAMES
from domain.hand import begin, decide, evolve, legal_actions
from domain.offer import hints, offer_of, spelled
from domain.view import view_of
from tests.hands import deal_for


@settings(max_examples=25)
@given(st.sampled_from(list(GAMES)), st.integers(0, 10**6), st.randoms(use_true_random=True))
def test_offers_and_hints_agree_with_the_rules(game, label, luck):
    hand = begin(deal_for(game, str(label)))
    while (seat := hand.turn) is not None:
        view, legal = view_of(hand, seat), legal_actions(hand, seat)
        held = view.hands[seat]
        offer = offer_of(view.game, held, legal)
        for hint in hints(view, legal):
            decide(hand, hint)

        if view.phase == "burying":
            assert (offer.verb, offer.cards, offer.count) == ("bury", held, 6)
        else:
            with_cards = [action for action in legal if isinstance(action, Play | Bury)]
            assert offer.moves == tuple(spelled(a) for a in legal if not isinstance(a, Play))
            used = {card for action in with_cards for card in action.cards}
            if game == "bendi":
                ranks = {card[1] for card in used - {"LJ", "BJ"}}
                used |= {card for card in held if card[1] in ranks and card[0] in "SHCD"}
            assert set(offer.cards) == used

        for event in decide(hand, luck.choice(legal)):
            hand = evolve(hand, event)
