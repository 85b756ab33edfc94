"""A club's means of study, in one place."""

from collections.abc import Callable

from application.clock import Clock
from application.databases import Databases
from application.hands import HandHistory
from application.log.store import Store
from application.log.writer import Writer
from application.rations import Ration
from application.review.service import Pending, Reviews
from application.study.comments import Comments
from application.study.practice import Practice
from application.tables.tables import Tables
from domain.anshan.review import Review


class Study:
    def __init__(
        self,
        databases: Databases,
        store: Store,
        writer: Writer,
        tables: Tables,
        history: Callable[[str], HandHistory],
        clock: Clock,
    ) -> None:
        self.comments = Comments(store, writer, clock)
        self.practice = Practice(tables, clock)
        self.reviews = Reviews(databases, history)
        self.downloads = Ration(clock, burst=20, seconds=30)
        self._new_reviews = Ration(clock, burst=10, seconds=60)

    def ask_for_review(self, hand: str, member: str) -> Review | Pending:
        """Blocks. A hand that is solved or waiting already costs the member nothing."""
        if found := self.reviews.status(hand):
            return found
        self._new_reviews.spend(member)
        return self.reviews.request(hand)

    def close(self) -> None:
        self.reviews.close()
        self.practice.close()
