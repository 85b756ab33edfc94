"""Puts a club's services together."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from application.accounts.credentials import Credentials
from application.accounts.members import Members
from application.accounts.service import Accounts
from application.audit.sealer import GuardedStore, Sealer, found_key
from application.audit.seals import SealNote
from application.audit.writers import writers
from application.clock import Clock
from application.club import Club
from application.databases import Databases
from application.follower import Follower
from application.hands import open_hand
from application.log.backend import LOG_FILE
from application.log.writer import Writer
from application.rooms.service import Rooms
from application.roster.service import Roster
from application.study.service import Study
from application.tables.tables import Tables
from application.tournaments.calendar import Calendar
from application.tournaments.heartbeat import Heartbeat, last_awake
from application.tournaments.scheduler import Scheduler
from application.tournaments.service import Tournaments
from domain.errors import Refused
from projections.reads import Reads


@contextmanager
def open_club(
    folder: Path, database_url: str | None = None, clock: Clock | None = None, catch_up: bool = True
) -> Iterator[Club]:
    """Opens the club, creating it if need be. The read models are caught up unless told not to."""
    clock = clock or Clock()
    with ExitStack() as stack:
        databases = stack.enter_context(closing(Databases(folder, database_url)))
        if not database_url and not (folder / LOG_FILE).exists() and SealNote.any_in(folder):
            raise Refused("log_missing", path=str(folder))
        with databases.setting_up() as db:
            for table in (writers, last_awake):
                table.create(db, checkfirst=True)
            store = stack.enter_context(closing(GuardedStore(databases, clock.now())))
            found_key(store, databases, clock.now())
            follower = stack.enter_context(closing(Follower(store, databases.views)))
            follower.prepare()
        # Closed after the writer, so that its last seal covers all that this program wrote.
        sealer = stack.enter_context(closing(Sealer(store, databases, clock)))
        if catch_up:
            follower.catch_up()
        writer = stack.enter_context(closing(Writer(store, clock)))
        reads = Reads(databases.views)
        credentials = Credentials(databases.accounts, clock)
        members = Members(writer, follower, reads)
        accounts = stack.enter_context(closing(Accounts(credentials, members, reads, clock)))
        tables = Tables(store, writer, clock)
        tournaments = Tournaments(store, writer, follower, reads, clock)
        calendar = Calendar(store, writer, tournaments, follower, reads, clock)
        scheduler = Scheduler(tournaments, calendar, tables, clock, Heartbeat(databases.accounts))
        history = partial(open_hand, reads, store, tournaments.state)
        study = Study(databases, store, writer, tables, history, clock)
        stack.callback(study.close)
        yield Club(
            clock=clock,
            databases=databases,
            store=store,
            writer=writer,
            sealer=sealer,
            follower=follower,
            reads=reads,
            accounts=accounts,
            _tables=tables,
            tournaments=tournaments,
            calendar=calendar,
            scheduler=scheduler,
            study=study,
            roster=Roster(databases, writer, follower, tournaments, clock),
            _rooms=Rooms(tables, writer, follower, reads, clock),
        )
