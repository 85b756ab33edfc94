"""Attaching the record of its cards to a hand that was entered by its facts."""

from collections.abc import Sequence

from domain.errors import Refused
from domain.events import Event
from domain.reporting import check_record
from tournaments.commands.base import Command
from tournaments.dealing import board_deal, record_from
from tournaments.paper import CardRecord, RecordAttached
from tournaments.state import Tournament


class AttachRecord(Command, frozen=True):
    """It is judged under the tournament's house rules. Only a director may replace one."""

    hand: str
    author: str
    directs: bool
    record: CardRecord

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        round, _, result = t.find(self.hand)
        if not self.directs and self.author not in result.players:
            raise Refused("forbidden")
        if (paper := result.paper) is None or (paper.record and not self.directs):
            raise Refused("has_a_record")
        if paper.record == self.record and not paper.record_outdated:
            return []
        record = record_from(t, result, self.record)
        if round.terms.duplicate:
            board, deal = board_deal(t, round, result.board), record.deal
            held = [list(map(sorted, one.hands)) for one in (board, deal)]
            if board.first != deal.first or held[0] != held[1]:
                raise Refused("record_of_another_deal", board=result.board)
        check_record(record, paper.report)
        return [RecordAttached(self.hand, self.author, self.record)]
