"""An open hand's deal, worked out again for anyone who doubts it."""

from msgspec import Struct

from application.club import Club
from application.hands import HandHistory
from domain import fair_deal
from domain.cards import Cards
from domain.games import GAMES
from domain.replaying import secret_gives
from tournaments.state import Tournament


class DealAccount(Struct, frozen=True):
    """`secret` is null until a tournament's play has ended; `secret_fits` is null with it.

    `contributions` are by seat, or, if `pooled`, one digest of the words of all who had the board.
    """

    commitment: str
    secret: str | None
    secret_fits: bool | None
    label: str
    seed: str
    contributions: tuple[str, ...]
    pooled: bool
    hands: tuple[Cards, ...]  # As the shuffle gives them.
    kitty: Cards
    cards_fit: bool


def deal_account(club: Club, history: HandHistory) -> DealAccount | None:
    """None for a hand that the server did not deal."""
    if history.paper:
        return None
    deal = history.deal
    if (proof := deal.proof) is None:
        return None
    secret, commitment, pooled = proof.secret, proof.commitment, False
    if deal.placing:
        t = club.tournaments.state(deal.placing.tournament)
        renewed = {fair_deal.commitment_to(one.secret): one.secret for one in t.renewals}
        used = renewed.get(proof.commitment, t.secret)
        secret, commitment = t.revealed(used), fair_deal.commitment_to(used)
        pooled = t.rounds[deal.placing.round - 1].terms.duplicate
    hands, kitty = fair_deal.deal_cards(GAMES[deal.game], proof)
    return DealAccount(
        commitment=commitment,
        secret=secret,
        secret_fits=None if secret is None else secret_gives(secret, proof),
        label=proof.label,
        seed=proof.seed,
        contributions=proof.contributions,
        pooled=pooled,
        hands=hands,
        kitty=kitty,
        cards_fit=(hands, kitty) == (deal.hands, deal.kitty),
    )


def has_bundle(t: Tournament) -> bool:
    """Not before the secret is public: every deal follows from it."""
    return t.revealed_secret is not None and bool(t.rounds)
