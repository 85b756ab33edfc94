"""A table outside tournaments, as much of it as must outlast a restart."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from domain import fair_deal
from domain.events import DealProof, Dealt, Event, HouseRules, Settled
from domain.games import GAMES
from domain.players import house_bot, player_id
from domain.seats import SEATS

PRIVATE = "private"
PRACTICE = "practice"
BOTS = tuple(house_bot(number) for number in (1, 2, 3))


class Occupant(Struct, frozen=True, omit_defaults=True):
    player: str
    name: str
    bot: bool = False
    total: int = 0  # Since sitting down.
    gone: bool = False  # Has left the hand in play, which a bot is finishing.


class Sitting(Event, frozen=True):
    """The latest of these in a table's stream holds."""

    topic = "table.sitting.1"
    game: str
    rules: HouseRules
    room: str  # A room's id, `PRIVATE` or `PRACTICE`.
    number: int = 0  # Within a room.
    seats: tuple[Occupant | None, ...] = (None,) * 4
    owner: str | None = None  # Whoever may seat bots at a private table.
    dealer: int = 0
    hand: str | None = None  # The one in play.

    @property
    def people(self) -> list[str]:
        return [one.player for one in self.seats if one and not one.bot and not one.gone]

    @property
    def vacancies(self) -> list[int]:
        return [seat for seat in SEATS if self.seats[seat] is None]

    @property
    def has_bots(self) -> bool:
        return any(one and one.bot for one in self.seats)

    @property
    def rated(self) -> bool:
        return self.room != PRIVATE and not self.has_bots

    def with_seat(self, seat: int, occupant: Occupant) -> Sitting:
        return self._seated([*self.seats[:seat], occupant, *self.seats[seat + 1 :]])

    def without(self, player: str) -> Sitting:
        def after(one: Occupant) -> Occupant | None:
            return replace(one, gone=True) if self.hand else None

        return self._seated([after(o) if o and o.player == player else o for o in self.seats])

    def with_bots(self) -> Sitting:
        seated = {one.name for one in self.seats if one}
        bots = (Occupant(player_id(name), name, bot=True) for name in BOTS if name not in seated)
        return self._seated([one or next(bots) for one in self.seats])

    def without_bots(self) -> Sitting:
        return self._seated([None if one and one.bot else one for one in self.seats])

    def after(self, settled: Settled | None) -> Sitting:
        """The table once its hand has ended; with None, once it has failed to be dealt."""
        seats = tuple(
            replace(one, total=one.total + (settled.scores[seat] if settled else 0))
            if one and not one.gone
            else None
            for seat, one in enumerate(self.seats)
        )
        dealer = (self.dealer + 1) % 4 if settled and not settled.redeal else self.dealer
        return replace(self, seats=seats, dealer=dealer, hand=None)

    def deal(self, hand: str, secret: str, words: Mapping[str, str], salt: str) -> Dealt:
        game, players = GAMES[self.game], tuple(one.player for one in self.seats if one)
        proof = fair_deal.prove(secret, f"hand {hand}", [words.get(p, "") for p in players])
        hands, kitty = fair_deal.deal_cards(game, proof)
        first = drawn_bidder(proof) if game.draws_first_bidder else self.dealer
        cards = Dealt(game.id, self.rules, game.rules_version, first, hands, kitty)
        opened = replace(proof, secret=secret)
        return replace(cards, players=players, rated=self.rated, salt=salt, proof=opened)

    def _seated(self, seats: list[Occupant | None]) -> Sitting:
        changed = replace(self, seats=tuple(seats))
        if self.room == PRIVATE and self.owner not in changed.people:
            return replace(changed, owner=next(iter(changed.people), None))
        return changed


class TableClosed(Event, frozen=True):
    topic = "table.closed.1"


def drawn_bidder(proof: DealProof) -> int:
    return int(proof.seed, 16) % 4
