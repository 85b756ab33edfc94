"""A hand played with real cards, as people report it. They give facts; the rules give the score."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal, cast

from msgspec import Meta, Struct

from domain.auction import Auction
from domain.errors import Malformed
from domain.events import BiddingEnded, Escaped, Event, Facts, Settled
from domain.notation import excerpt
from domain.seats import SEATS


class Walkout(Struct, frozen=True, forbid_unknown_fields=True):
    seat: int
    in_bidding: bool = False


class Report(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A hand that was `passed_out` has only `escapes`. `facts` answer the game's questions."""

    soloist: int | None = None
    bid: int | None = None
    facts: Facts = {}
    escapes: Annotated[tuple[Walkout, ...], Meta(max_length=len(SEATS))] = ()
    passed_out: bool = False

    def __hash__(self) -> int:
        return hash((self.soloist, self.bid, self.escapes))


class Question(Struct, frozen=True):
    """The answer is a seat, a number of card points, or one of `words`."""

    name: str
    kind: Literal["seat", "points", "word"]
    words: tuple[str, ...] = ()
    optional: bool = False


class Scoresheet(Struct, frozen=True):
    """What a game asks of a hand under given house rules, and how it scores the answers."""

    bids: tuple[int, ...]
    questions: tuple[Question, ...]
    passed_out: Settled | None  # None if no hand can be.
    settle: Callable[[int, int, Facts], Settled]  # From the soloist, the bid and the facts.
    escape: Callable[[int, Auction | None], Escaped]  # With no auction, during the bidding.
    # Refuses answers that cannot be true together, and drops those that do not matter.
    tidy: Callable[[Facts], Facts] = dict

    def checked(self, report: Report) -> Report:
        """In the one form that all reports of the same hand have, or `Malformed`."""
        escapes = tuple(sorted(report.escapes, key=lambda one: one.seat))
        seats = [_seat(one.seat, "escapes") for one in escapes]
        if len(set(seats)) < len(seats):
            raise Malformed("escaped_twice", fact="escapes")
        if report.passed_out:
            if self.passed_out is None:
                raise Malformed("cannot_pass_out", fact="soloist")
            if report.soloist is not None or report.bid is not None or report.facts:
                raise Malformed("passed_out_has_facts", fact="soloist")
            if not all(one.in_bidding for one in escapes):
                raise Malformed("escape_after_pass_out", fact="escapes")
            return Report(escapes=escapes, passed_out=True)
        soloist = _seat(report.soloist, "soloist")
        _one_of(report.bid, self.bids, "bid")
        return Report(soloist, report.bid, self.tidy(self._answers(report.facts)), escapes)

    def report_of(self, events: Sequence[Event]) -> Report:
        """What the players of a finished hand should have reported."""
        settled, escapes, bidding = cast(Settled, events[-1]), [], True
        for event in events:
            bidding = bidding and not isinstance(event, BiddingEnded)
            if isinstance(event, Escaped):
                escapes.append(Walkout(event.seat, bidding))
        facts = {q.name: settled.facts[q.name] for q in self.questions if not bidding}
        return self.checked(Report(settled.soloist, settled.bid, facts, tuple(escapes), bidding))

    def _answers(self, facts: Facts) -> Facts:
        known = [question.name for question in self.questions]
        for name in facts:
            if name not in known:
                raise Malformed("unknown_fact", name=excerpt(name), known=", ".join(known))
        asked = [one for one in self.questions if one.name in facts or not one.optional]
        for question in asked:
            name, answer = question.name, facts.get(question.name)
            if question.kind != "points":
                _one_of(answer, question.words or SEATS, name)
            elif type(answer) is not int:
                raise Malformed("fact_missing", fact=name)
        return {question.name: facts[question.name] for question in asked}


def _seat(seat: int | None, fact: str) -> int:
    _one_of(seat, SEATS, fact)
    return cast(int, seat)


def _one_of(answer: object, allowed: Sequence[object], fact: str) -> None:
    if answer is None:
        raise Malformed("fact_missing", fact=fact)
    if answer not in allowed:
        choices = ", ".join(map(str, allowed))
        raise Malformed("fact_not_allowed", fact=fact, text=excerpt(str(answer)), allowed=choices)
