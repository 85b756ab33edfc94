"""The club's own settings, and the version of the format that its log is written in."""

from zoneinfo import ZoneInfo

from domain.events import Event

CLUB_STREAM = "club"
FORMAT_STREAM = "format"


class FormatAdopted(Event, frozen=True):
    topic = "format.1"
    version: int


class ClubSettings(Event, frozen=True):
    """The latest of these holds. `public` lets visitors read the club's pages."""

    topic = "club.settings.1"
    name: str = ""
    time_zone: str = "Asia/Shanghai"
    public: bool = False

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)
