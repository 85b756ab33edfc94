"""The deal that a tournament owes a table."""

from hashlib import sha256

from domain import fair_deal
from domain.events import Dealt, Placing
from domain.games import GAMES
from tournaments.events import Seated
from tournaments.state import InPlay, Round, Table, Tournament


def pooled_words(t: Tournament, tables: tuple[Seated, ...]) -> str:
    """A duplicate board is everyone's, so everyone's words go into it, by table and seat."""
    digests = [sha256(t.entrants[p].words.encode()).digest() for seats in tables for p in seats]
    return sha256(b"".join(digests)).hexdigest()


def deal_for(t: Tournament, round: Round, table: Table, in_play: InPlay, salt: str) -> Dealt:
    if round.terms.duplicate:
        label, words = f"round {round.number} board {in_play.board}", [round.words]
    else:
        label = f"round {round.number} table {table.number} deal {len(table.results) + 1}"
        words = [t.entrants[player].words for player in in_play.dealt_to]
    game, proof = GAMES[t.plan.game], fair_deal.prove(t.secret, label, words)
    hands, kitty = fair_deal.deal_cards(game, proof)
    return Dealt(
        game=game.id,
        rules=t.plan.rules,
        rules_version=game.rules_version,
        first=(in_play.board - 1) % 4,
        hands=hands,
        kitty=kitty,
        players=in_play.dealt_to,
        salt=salt,
        proof=proof,
        placing=Placing(t.id, round.number, table.number, in_play.board),
    )
