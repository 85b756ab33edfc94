"""Every kind of event that the log can hold."""

from domain.club import ClubSettings, FormatAdopted
from domain.comments import COMMENT_EVENTS
from domain.events import Event
from domain.games import HAND_EVENTS
from domain.players import PlayerAdded
from domain.restores import Restored
from domain.roles import AccountOpened, RoleGranted
from domain.rooms import StakesSet
from domain.seals import KeyAdopted, Sealed
from domain.sitting import Sitting, TableClosed
from tournaments.events import TOURNAMENT_EVENTS
from tournaments.series import SERIES_EVENTS

EVENTS: tuple[type[Event], ...] = (
    FormatAdopted,
    KeyAdopted,
    Sealed,
    Restored,
    ClubSettings,
    PlayerAdded,
    AccountOpened,
    RoleGranted,
    StakesSet,
    Sitting,
    TableClosed,
    *HAND_EVENTS,
    *COMMENT_EVENTS,
    *TOURNAMENT_EVENTS,
    *SERIES_EVENTS,
)
TOPICS = {event.topic: event for event in EVENTS}
