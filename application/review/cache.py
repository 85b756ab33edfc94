"""Finished reviews. They are no fold of the log, and may be deleted at any time."""

import msgspec
from sqlalchemy import Column, Integer, LargeBinary, MetaData, Table, Text, select

from application.databases import AdvisoryLock, Databases, reading, writing
from domain.anshan.review import SOLVER_VERSION, Review
from projections.base import put

reviews = Table(
    "review_cache",
    MetaData(),
    Column("last_hash", LargeBinary, primary_key=True),
    Column("solver", Integer, primary_key=True),
    Column("review", Text, nullable=False),
)


class ReviewCache:
    """Keyed by the hash of a hand's last event, which stands for the whole hand. Calls block."""

    def __init__(self, databases: Databases) -> None:
        self._views = databases.views
        with writing(self._views, AdvisoryLock.SET_UP) as db:
            reviews.create(db, checkfirst=True)
            db.execute(reviews.delete().where(reviews.c.solver != SOLVER_VERSION))

    def get(self, last_hash: bytes) -> Review | None:
        query = select(reviews.c.review).filter_by(last_hash=last_hash, solver=SOLVER_VERSION)
        with reading(self._views) as db:
            found = db.scalar(query)
        return None if found is None else msgspec.json.decode(found, type=Review)

    def keep(self, last_hash: bytes, review: Review) -> None:
        text = msgspec.json.encode(review).decode()
        with writing(self._views) as db:
            put(db, reviews, [{"last_hash": last_hash, "solver": SOLVER_VERSION, "review": text}])
