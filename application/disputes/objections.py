"""Objecting to a hand and commenting on a case, within limits that keep the log from a flood."""

from asyncio import Lock, to_thread
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import cast
from weakref import WeakValueDictionary

from msgspec import Struct

from application.club import Club
from application.disputes.casebooks import Casebook, docket_of, read_casebook, write_casebook
from domain.errors import Malformed, Refused
from domain.events import Event, Move
from projections.roles import Member
from tournaments.disputes import Objection, case_in
from tournaments.docket import CaseOpened, Commented, Remark
from tournaments.plan import DAY_IN_MINUTES, MINUTE

# For anyone who is not a director, across the club.
MOST_OPEN_CASES = 10
MOST_REMARKS_A_DAY = 60

# By author, and only while they write.
_turns: WeakValueDictionary[str, Lock] = WeakValueDictionary()


class CaseId(Struct, frozen=True):
    docket: str
    number: int


def may_comment(author: Member, players: Sequence[str], open: bool) -> bool:
    return author.directs or (open and author.id in players)


class Objections:
    def __init__(self, club: Club) -> None:
        self._club = club

    async def object(self, hand: str, author: Member, objection: Objection) -> CaseId:
        club = self._club
        history = await to_thread(club.history, hand)
        moves = sum(isinstance(entry.event, Move) for entry in history.entries)
        if objection.move is not None and objection.move > moves:
            raise Malformed("no_such_move", moves=moves)

        def decide(book: Casebook) -> Sequence[Event]:
            return book.object(history, author.id, objection, club.clock.now())

        docket = docket_of(history.summary)
        async with self._within_limits(author, opening=True):
            opened = await write_casebook(club, docket, decide, author.id)
        return CaseId(docket, cast(CaseOpened, opened).case.number)

    async def comment(self, case: CaseId, author: Member, text: str) -> Remark:
        club = self._club
        docket = (await to_thread(read_casebook, club, case.docket)).docket
        history = await to_thread(club.history, case_in(docket, case.number).hand)

        def decide(book: Casebook) -> Sequence[Event]:
            players = book.scored(history).players
            if not may_comment(author, players, case.number not in book.docket.decided()):
                raise Refused("case_decided" if author.id in players else "forbidden")
            return book.comment(case.number, author.id, text, club.clock.now())

        async with self._within_limits(author, opening=False):
            said = await write_casebook(club, case.docket, decide, author.id)
        return cast(Commented, said).comment

    @asynccontextmanager
    async def _within_limits(self, author: Member, opening: bool) -> AsyncIterator[None]:
        """One write at a time, so that requests sent together cannot all pass the same count."""
        async with _turns.setdefault(author.id, Lock()):
            if not author.directs:
                await to_thread(self._check_limits, author.id, opening)
            yield

    def _check_limits(self, author: str, opening: bool) -> None:
        cases, a_day_ago = self._club.reads.cases, self._club.clock.now() - DAY_IN_MINUTES * MINUTE
        if opening and cases.opened_by(author) >= MOST_OPEN_CASES:
            raise Refused("too_many_open_cases", most=MOST_OPEN_CASES)
        if cases.remarks_since(author, a_day_ago) >= MOST_REMARKS_A_DAY:
            raise Refused("too_many_remarks", most=MOST_REMARKS_A_DAY)
