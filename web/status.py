"""How the server is doing, for its administrator."""

import platform
import shutil
import time
from importlib.metadata import version
from statistics import median
from typing import Literal

from fastapi import Request
from msgspec import Struct

from application.backups.daily import DailyBackups
from application.club import Club
from application.failures import Failure
from domain.errors import Problem
from domain.seals import SEALS_STREAM
from web.i18n import Language, gettext
from web.language import language_of
from web.wording import explain
from web.wording.status import TROUBLES

SLOW_COMMIT = 250  # Milliseconds. From about here players notice.
FAR_BEHIND = 20_000  # Events. A busy hall is never more than a few seconds' worth behind.
LITTLE_SPACE = 500_000_000

STARTED_AT = round(time.time() * 1000)

Part = Literal["saving", "tournaments", "projections", "seals", "backups", "slow", "behind", "disk"]


class Trouble(Struct, frozen=True):
    """`message` says what it means and what to do, and `cause` why, in the request's language."""

    part: Part
    message: str
    since: int | None = None
    cause: str | None = None


class Commits(Struct, frozen=True):
    """Of the latest `count`, in milliseconds."""

    count: int
    median: float
    worst: float


class Seal(Struct, frozen=True):
    number: int
    at: int
    events_since: int


class Backups(Struct, frozen=True):
    """The daily ones. `last_at` and `last_bytes` are of the newest that can be read."""

    folder: str
    keep: int
    last_at: int | None
    last_bytes: int | None


class Storage(Struct, frozen=True):
    """`free_bytes` is on the disk of the club's folder."""

    kind: Literal["SQLite", "PostgreSQL"]
    bytes: int
    folder: str
    free_bytes: int


class Server(Struct, frozen=True):
    """`session` is its `application_name` in PostgreSQL."""

    computer: str
    address: str
    session: str | None
    version: str
    started_at: int


class Status(Struct, frozen=True):
    """`projection_lag` and `events_since` are in positions of the log, which may have gaps."""

    at: int
    troubles: list[Trouble]
    tables: int
    tables_playing: int
    sockets: int
    commits: Commits | None
    projection_lag: int
    seal: Seal | None
    backups: Backups | None
    storage: Storage
    server: Server


def status_of(request: Request, club: Club) -> Status:
    """Blocks. A standby has no tables, and so passes the request on to the host."""
    tables, site, databases = list(club.tables.by_id.values()), request.app.state, club.databases
    daily: DailyBackups | None = getattr(site, "backups", None)
    times = club.store.commit_times.milliseconds()
    commits = Commits(len(times), round(median(times), 1), round(max(times), 1)) if times else None
    reached = club.follower.position()
    lag, free = club.store.end() - reached, shutil.disk_usage(databases.folder).free
    warnings: dict[Part, bool] = {
        "slow": commits is not None and commits.median > SLOW_COMMIT,
        "behind": lag > FAR_BEHIND,
        "disk": free < LITTLE_SPACE,
    }
    kind: Literal["SQLite", "PostgreSQL"] = "PostgreSQL" if databases.url else "SQLite"
    return Status(
        at=club.clock.now(),
        troubles=_troubles(club, daily, warnings, language_of(request)),
        tables=len(tables),
        tables_playing=sum(table.playing for table in tables),
        sockets=site.switchboard.count() if hasattr(site, "switchboard") else 0,
        commits=commits,
        projection_lag=lag,
        seal=_seal(club),
        backups=_backups(daily) if daily and daily.keep else None,
        storage=Storage(kind, databases.size(), str(databases.folder.resolve()), free),
        server=Server(
            computer=platform.node(),
            address=getattr(site, "address", str(request.base_url)),
            session=databases.name if databases.url else None,
            version=version("sandayi"),
            started_at=STARTED_AT,
        ),
    )


def _troubles(
    club: Club, daily: DailyBackups | None, warnings: dict[Part, bool], language: Language
) -> list[Trouble]:
    def trouble(part: Part, since: int | None = None, cause: Problem | None = None) -> Trouble:
        because = explain(cause, language) if cause else None
        return Trouble(part, gettext(language, TROUBLES[part]), since, because)

    failures: dict[Part, Failure | None] = {
        "tournaments": club.scheduler.failures.current,
        "projections": club.follower.failures.current,
        "seals": club.sealer.failures.current,
        "backups": daily.failures.current if daily else None,
    }
    outage = club.writer.outage_since
    return [
        *([trouble("saving", outage)] if outage else []),
        *(trouble(part, one.since, one.problem) for part, one in failures.items() if one),
        *(trouble(part) for part, applies in warnings.items() if applies),
    ]


def _seal(club: Club) -> Seal | None:
    row, sealed = club.sealer.log.last(SEALS_STREAM), club.store.last(SEALS_STREAM)
    if row is None or sealed is None:
        return None
    return Seal(sealed.version, sealed.stamped.at, club.store.end() - row.position)


def _backups(daily: DailyBackups) -> Backups:
    at, size = daily.newest() or (None, None)
    return Backups(str(daily.folder.resolve()), daily.keep, at, size)
