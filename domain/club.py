"""The club's own settings, and the version of the format that its log is written in."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from domain.errors import Malformed
from domain.events import Event
from domain.notation import excerpt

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


@cache
def time_zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


def check_time_zone(name: str) -> None:
    if name not in time_zones():
        raise Malformed("bad_time_zone", text=excerpt(name))
