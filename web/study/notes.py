"""What is said about a hand's moves: the solver's review, and members' comments."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict

from application.hands import HandHistory
from application.review.service import Pending, is_reviewable
from application.review.timed import BUDGET_SECONDS
from domain.anshan.review import Mistake, Review
from domain.comments import LONGEST_COMMENT
from domain.errors import Refused
from web.access import user_of
from web.listings import handles_by_seat
from web.study.neighbours import neighbours_of
from web.visit import PageVisit
from web.wording.review import ReviewWords
from web.wording.study import study_words


class MarkedCard(Mistake, frozen=True):
    text: str
    decisive: bool  # The last card that handed the win to the other side.


class ReviewReport(Struct, frozen=True, omit_defaults=True):
    """While `waiting`, `ahead` other hands come first, and each takes up to `seconds` of the
    processor. Once `done`, `scope` says in words how far it is exact and what it assumes, and
    `verdict` sums the review up."""

    status: Literal["not_asked", "waiting", "done"]
    ahead: int | None = None
    seconds: float | None = None
    exact_from: int | None = None
    scope: str | None = None
    values: tuple[int | None, ...] | None = None
    mistakes: list[MarkedCard] | None = None
    verdict: list[str] | None = None


class MoveComment(Struct, frozen=True):
    number: int
    move: int
    author: str
    handle: str
    text: str
    at: int


def report_of(
    visit: PageVisit, history: HandHistory, found: Review | Pending | None
) -> ReviewReport:
    if found is None:
        return ReviewReport("not_asked")
    if isinstance(found, Pending):
        return ReviewReport("waiting", found.ahead, BUDGET_SECONDS)
    names = handles_by_seat(visit.club, history.summary)
    words = ReviewWords(found, history.rules, history.settled, names, visit.language)
    return ReviewReport(
        "done",
        exact_from=found.exact_from,
        scope=words.scope(),
        values=found.values,
        mistakes=[
            MarkedCard(**asdict(one), text=words.mistake(one), decisive=one == found.decisive)
            for one in found.mistakes
        ],
        verdict=words.verdict(),
    )


def comments_on(visit: PageVisit, history: HandHistory) -> list[MoveComment]:
    said = visit.club.study.comments.on(history)
    authors = visit.club.reads.players.by_id(one.author for one in said)
    return [MoveComment(**asdict(one), handle=authors[one.author].handle) for one in said]


def study_of(visit: PageVisit, history: HandHistory) -> dict[str, Any]:
    """For `study/on_hand.html`, and the script that it starts."""
    user, review = user_of(visit.request), None
    if is_reviewable(history):
        try:
            review = report_of(visit, history, visit.club.study.reviews.status(history.summary.id))
        except Refused:  # The last attempt failed, and it can be asked for again.
            review = ReviewReport("not_asked")
    return {
        "neighbours": neighbours_of(visit.club, history.summary),
        "longest_comment": LONGEST_COMMENT,
        "script": {
            "review": review,
            "comments": comments_on(visit, history),
            "user": user and {"id": user.id, "directs": user.directs},
            "zone": visit.settings.time_zone,
            "words": study_words(visit.language),
        },
    }
