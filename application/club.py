"""One club's services, as commands and pages are handed them."""

from dataclasses import dataclass

from application.accounts.service import Accounts
from application.clock import Clock
from application.databases import Databases
from application.follower import Follower
from application.hands import HandHistory, open_hand
from application.log.store import Store
from application.log.writer import Writer
from projections.reads import Reads


@dataclass(frozen=True)
class Club:
    """After a write, `await club.follower.caught_up()` makes `reads` show it."""

    clock: Clock
    databases: Databases
    store: Store
    writer: Writer
    follower: Follower
    reads: Reads
    accounts: Accounts

    def history(self, hand: str) -> HandHistory:
        return open_hand(self.reads, self.store, hand)
