"""Cases, rulings and who wrote when, across all dockets. A case's full text stays in the log."""

from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Index,
    Integer,
    Table,
    Text,
    func,
    select,
    union,
)

from domain.chain import Entry
from projections.base import VIEWS, Key, Page, Queries
from projections.hands import PLAYER_COLUMNS, hands
from tournaments.docket import DOCKET_EVENTS, CaseOpened, Commented, Docket, Remark, Ruled, Ruling
from tournaments.events import SeatsCorrected

cases = Table(
    "view_cases",
    VIEWS,
    Column("docket", Key, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("position", BigInteger, nullable=False),
    Column("hand", Key, nullable=False),
    Column("author", Key, nullable=False),
    Column("text", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("expected", BigInteger),
    Column("open", Boolean, nullable=False),
    Index("view_cases_in_order", "open", "position"),
)
# Who played the hand of the case at each position.
parties = Table(
    "view_parties",
    VIEWS,
    Column("player", Key, primary_key=True),
    Column("position", BigInteger, primary_key=True, autoincrement=False, index=True),
    sqlite_with_rowid=False,
)
rulings = Table(
    "view_rulings",
    VIEWS,
    Column("position", BigInteger, primary_key=True, autoincrement=False),
    Column("docket", Key, nullable=False, index=True),
    Column("json", Text, nullable=False),
)
remarks = Table(
    "view_remarks",
    VIEWS,
    Column("position", BigInteger, primary_key=True, autoincrement=False),
    Column("author", Key, nullable=False),
    Column("at", BigInteger, nullable=False),
    Index("view_remarks_by_author", "author", "at"),
)

read_ruling = msgspec.json.Decoder(Ruling).decode


class CaseSummary(Struct, frozen=True):
    """`docket` is a tournament's id, or that of a lone hand's own docket."""

    docket: str
    number: int
    hand: str
    author: str
    text: str
    at: int
    expected: int | None
    open: bool


class CasesProjection:
    """Runs after the hand histories, which say who played."""

    events = (*DOCKET_EVENTS, SeatsCorrected)

    def apply(self, db: Connection, entries: list[Entry]) -> None:
        ruled = set()
        for entry in entries:
            event, place = entry.event, {"docket": entry.stream, "position": entry.position}
            if isinstance(event, CaseOpened):
                case = event.case
                about = {"number": case.number, "hand": case.hand, "expected": case.expected}
                said = msgspec.structs.asdict(case.objection)
                db.execute(cases.insert(), {**place, **about, **said, "open": True})
                _note(db, entry, case.objection)
            elif isinstance(event, Commented):
                _note(db, entry, event.comment)
            elif isinstance(event, Ruled):
                json = msgspec.json.encode(event.ruling).decode()
                db.execute(rulings.insert(), {**place, "json": json})
                if event.ruling.case:
                    ruled.add(entry.stream)
        for docket in ruled:
            _mark_open_cases(db, docket)
        if seated := {
            e.stream for e in entries if isinstance(e.event, CaseOpened | SeatsCorrected)
        }:
            _name_parties(db, cases.c.docket.in_(seated))


def _note(db: Connection, entry: Entry, said: Remark) -> None:
    db.execute(remarks.insert(), {"position": entry.position, "author": said.author, "at": said.at})


def _name_parties(db: Connection, which: ColumnElement[bool]) -> None:
    db.execute(
        parties.delete().where(parties.c.position.in_(select(cases.c.position).where(which)))
    )
    played = cases.join(hands, hands.c.id == cases.c.hand)
    seats = (select(hands.c[seat], cases.c.position) for seat in PLAYER_COLUMNS)
    everyone = union(*(seat.select_from(played).where(which) for seat in seats))
    db.execute(parties.insert().from_select(parties.c.keys(), everyone))


def _mark_open_cases(db: Connection, docket: str) -> None:
    stored = select(rulings.c.json).where(rulings.c.docket == docket).order_by(rulings.c.position)
    decided = Docket(rulings=tuple(map(read_ruling, db.scalars(stored)))).decided()
    own = cases.update().where(cases.c.docket == docket)
    db.execute(own.values(open=cases.c.number.not_in(decided)))


class CaseQueries(Queries):
    """With a `player`, only the cases about hands that they played."""

    def page(self, open: bool, player: str | None = None, page: int = 1) -> Page[CaseSummary]:
        """Open cases oldest first, decided ones latest first."""
        query = select(*(cases.c[name] for name in CaseSummary.__struct_fields__))
        query = query.where(cases.c.open == open, *_played_by(player))
        query = query.order_by(cases.c.position if open else cases.c.position.desc())
        return self._page(query, page, lambda row: CaseSummary(*row))

    def open_count(self, player: str | None = None) -> int:
        return self._count(cases, cases.c.open, *_played_by(player))

    def opened_by(self, author: str) -> int:
        """How many of the author's objections await a ruling."""
        return self._count(cases, cases.c.open, cases.c.author == author)

    def remarks_since(self, author: str, moment: int) -> int:
        return self._count(remarks, remarks.c.author == author, remarks.c.at > moment)

    def _count(self, table: Table, *conditions: ColumnElement[Any]) -> int:
        return int(self._rows(select(func.count()).select_from(table).where(*conditions))[0][0])


def _played_by(player: str | None) -> list[ColumnElement[bool]]:
    if player is None:
        return []
    return [cases.c.position.in_(select(parties.c.position).where(parties.c.player == player))]
