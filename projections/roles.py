"""The club's members, who are its players other than bots, and their roles."""

from typing import cast

from msgspec import Struct
from sqlalchemy import Column, Connection, Table, func, select

from domain.chain import Entry
from domain.ids import is_id
from domain.players import STAND_IN_PREFIX, name_in
from domain.roles import Role, RoleGranted
from projections.base import PAGE_SIZE, VIEWS, Key, Page, Queries, page_from, put, rows_before
from projections.players import folded, players

roles = Table(
    "view_roles",
    VIEWS,
    Column("player", Key, primary_key=True),
    Column("role", Key, nullable=False),
)

_ROLE = func.coalesce(roles.c.role, "player")
_MEMBERS = (
    select(players.c.id, players.c.handle, _ROLE)
    .outerjoin(roles, roles.c.player == players.c.id)
    .where(~players.c.bot)
)


class Member(Struct, frozen=True):
    id: str
    handle: str
    role: Role

    @property
    def directs(self) -> bool:
        return self.role != "player"

    @property
    def administers(self) -> bool:
        return self.role == "administrator"


class RolesProjection:
    events = (RoleGranted,)

    def apply(self, db: Connection, entries: list[Entry]) -> None:
        latest = {e.player: e.role for e in (cast(RoleGranted, entry.event) for entry in entries)}
        put(db, roles, [{"player": player, "role": role} for player, role in latest.items()])


class MemberQueries(Queries):
    def get(self, id: str) -> Member | None:
        rows = self._rows(_MEMBERS.where(players.c.id == id)) if is_id("p", id) else ()
        return Member(*rows[0]) if rows else None

    def called(self, handle: str) -> Member | None:
        """The member with this handle, or else with one that differs in case, width or spacing."""
        wanted = folded(handle)
        rows = self._rows(_MEMBERS.where(players.c.folded_name == name_in(wanted)))
        alike = [Member(*row) for row in rows if folded(row.handle) == wanted]
        return min(alike, key=lambda member: (member.handle != handle, member.handle), default=None)

    def administrators(self) -> list[Member]:
        query = _MEMBERS.where(roles.c.role == "administrator").order_by(players.c.handle)
        return [Member(*row) for row in self._rows(query)]

    def search(self, text: str = "", page: int = 1) -> Page[Member]:
        """Administrators come first, then directors, then players."""
        part = name_in(folded(text)).replace("\0", "")
        query = _MEMBERS.where(players.c.folded_name.contains(part, autoescape=True))
        query = query.where(~players.c.handle.startswith(STAND_IN_PREFIX))  # Not people.
        # The few with a role are read apart, so that the rest come in the order of an index.
        has_role = players.c.id.in_(select(roles.c.player).where(roles.c.role != "player"))
        staff = self._rows(query.where(has_role).order_by(_ROLE, players.c.handle))
        skipped = rows_before(page)
        rest = query.where(~has_role).order_by(players.c.handle).limit(PAGE_SIZE + 1)
        rows = [*staff[skipped:], *self._rows(rest.offset(max(skipped - len(staff), 0)))]
        return page_from(rows, page, lambda row: Member(*row))
