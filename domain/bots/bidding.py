"""How a bot bids once it knows what its hand is worth."""

from collections.abc import Sequence

from domain.actions import Action, Bid


def bid_up_to(worth: int, legal: Sequence[Action]) -> Action:
    """Each seat speaks once, so it says all it can afford, or else the least that it may."""
    affordable = [bid for bid in legal if isinstance(bid, Bid) and bid.amount <= worth]
    return affordable[-1] if affordable else legal[0]
