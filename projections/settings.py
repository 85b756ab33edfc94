"""The club's current settings."""

import msgspec
from sqlalchemy import Column, Connection, Integer, Table, Text, select

from domain.chain import Entry
from domain.club import ClubSettings
from projections.base import VIEWS, Queries, put

settings = Table(
    "view_settings",
    VIEWS,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("json", Text, nullable=False),
)


class SettingsProjection:
    events = (ClubSettings,)

    def apply(self, db: Connection, entries: list[Entry]) -> None:
        put(db, settings, [{"id": 1, "json": msgspec.json.encode(entries[-1].event).decode()}])


class SettingsQueries(Queries):
    def get(self) -> ClubSettings:
        rows = self._rows(select(settings.c.json))
        return msgspec.json.decode(rows[0].json, type=ClubSettings) if rows else ClubSettings()
