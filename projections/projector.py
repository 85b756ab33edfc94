"""All the projections, fed together so that they always stand at one position."""

from itertools import compress

from sqlalchemy import Connection

from domain.chain import Entry
from domain.events import Event
from projections.base import Projection, ReadStream
from projections.cases import CasesProjection
from projections.cataloguing import CatalogueProjection
from projections.players import PlayersProjection
from projections.roles import RolesProjection
from projections.rooms import RoomsProjection
from projections.scores import ScoresProjection
from projections.series import SeriesProjection
from projections.settings import SettingsProjection
from projections.tournaments import TournamentsProjection


class Projector:
    def __init__(self, read: ReadStream) -> None:
        self._projections: list[Projection] = [
            SettingsProjection(),
            PlayersProjection(),
            RolesProjection(),
            ScoresProjection(),
            CatalogueProjection(),
            TournamentsProjection(read),
            SeriesProjection(),
            CasesProjection(),
            RoomsProjection(),
        ]
        # Moves make up most of the log and no read model needs them, so they are never read.
        wanted = [event for projection in self._projections for event in projection.events]
        self.topics = sorted({topic for event in wanted for topic in _topics_of(event)})

    def apply(self, db: Connection, entries: list[Entry]) -> None:
        kinds = [type(entry.stamped.event) for entry in entries]
        for projection in self._projections:
            if wanted := {kind for kind in set(kinds) if issubclass(kind, projection.events)}:
                projection.apply(db, list(compress(entries, map(wanted.__contains__, kinds))))


def _topics_of(event: type[Event]) -> list[str]:
    own = [event.topic] if hasattr(event, "topic") else []
    return own + [topic for kind in event.__subclasses__() for topic in _topics_of(kind)]
