"""Every kind of event that the log can hold."""

from domain.club import ClubSettings, FormatAdopted
from domain.events import Event
from domain.games import HAND_EVENTS
from domain.players import PlayerAdded
from domain.roles import AccountOpened, RoleGranted
from domain.seals import KeyAdopted, Sealed
from tournaments.events import TOURNAMENT_EVENTS
from tournaments.series import SERIES_EVENTS

EVENTS: tuple[type[Event], ...] = (
    FormatAdopted,
    KeyAdopted,
    Sealed,
    ClubSettings,
    PlayerAdded,
    AccountOpened,
    RoleGranted,
    *HAND_EVENTS,
    *TOURNAMENT_EVENTS,
    *SERIES_EVENTS,
)
TOPICS = {event.topic: event for event in EVENTS}
