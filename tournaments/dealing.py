"""The deal that a tournament owes a table."""

from hashlib import sha256

from msgspec.structs import replace

from domain import fair_deal
from domain.events import Dealt, Placing
from domain.games import GAMES
from domain.record import Record, parse_record
from tournaments.events import Seated
from tournaments.paper import CardRecord
from tournaments.state import InPlay, Result, Round, Table, Tournament


def pooled_words(t: Tournament, tables: tuple[Seated, ...]) -> str:
    """A duplicate board is everyone's, so everyone's words go into it, by table and seat."""
    digests = [sha256(t.entrants[p].words.encode()).digest() for seats in tables for p in seats]
    return sha256(b"".join(digests)).hexdigest()


def board_deal(t: Tournament, round: Round, board: int) -> Dealt:
    """A duplicate board's cards, which are the same at every table."""
    secret, words = t.secret, round.words
    for renewal in t.renewals:
        if (renewal.round, renewal.boards) < (round.number, board):
            secret = renewal.secret
            words = renewal.words if renewal.round == round.number else round.words
    return _deal(t, secret, board, f"round {round.number} board {board}", [words])


def deal_for(t: Tournament, round: Round, table: Table, in_play: InPlay, salt: str) -> Dealt:
    if round.terms.duplicate:
        deal = board_deal(t, round, in_play.board)
    else:
        label = f"round {round.number} table {table.number} deal {len(table.results) + 1}"
        words = [t.entrants[player].words for player in in_play.dealt_to]
        deal = _deal(t, t.dealing_secret, in_play.board, label, words)
    placing = Placing(t.id, round.number, table.number, in_play.board)
    return replace(deal, players=in_play.dealt_to, salt=salt, placing=placing)


def record_from(t: Tournament, result: Result, cards: CardRecord) -> Record:
    """An attached record, read like any other, under the tournament's game and house rules."""
    written = {"game": t.plan.game, "rules": t.plan.rules, "first": cards.first}
    written |= {"hands": [" ".join(held) for held in cards.hands], "kitty": " ".join(cards.kitty)}
    record = parse_record(written | {"actions": list(cards.actions)})
    return replace(record, deal=replace(record.deal, players=result.players))


def _deal(t: Tournament, secret: str, board: int, label: str, words: list[str]) -> Dealt:
    game, proof = GAMES[t.plan.game], fair_deal.prove(secret, label, words)
    hands, kitty = fair_deal.deal_cards(game, proof)
    first = (board - 1) % 4
    return Dealt(game.id, t.plan.rules, game.rules_version, first, hands, kitty, proof=proof)
