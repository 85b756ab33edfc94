"""Attaching a record to a hand that was played with real cards."""

from asyncio import to_thread
from io import BytesIO
from itertools import islice

from application.club import Club
from application.records.reader import read_file
from domain.errors import Malformed, Refused
from projections.roles import Member
from tournaments.commands.records import AttachRecord
from tournaments.paper import CardRecord


async def attach_record(club: Club, hand: str, author: Member, content: bytes) -> None:
    """`content` is a file of one record, whose players, time and house rules are not used."""
    history = await to_thread(club.history, hand)
    if not author.directs and author.id not in history.summary.players:
        raise Refused("forbidden")
    if history.paper is None:
        raise Refused("has_a_record")
    cards = await to_thread(_read, content, history.summary.game)
    command = AttachRecord(hand, author.id, author.directs, cards)
    await club.tournaments.execute(history.paper.entered.placing.tournament, command, author.id)


def _read(content: bytes, game: str) -> CardRecord:
    records = [record for _, record in islice(read_file(BytesIO(content)), 2)]
    if records and isinstance(records[0], Malformed):
        raise records[0]
    if len(records) != 1 or isinstance(record := records[0], Malformed):
        raise Malformed("one_record_needed")
    deal = record.deal
    if deal.game != game:
        raise Refused("record_of_another_game")
    return CardRecord(deal.first, deal.hands, deal.kitty, tuple(map(str, record.actions)))
