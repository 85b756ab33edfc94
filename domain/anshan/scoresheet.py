"""What people report of an Anshan hand played with real cards."""

from typing import cast

from msgspec import convert

from domain.anshan.reasons import ALL_POINTS, SMALLEST_COUNTER
from domain.anshan.rules import KITTY_SIZE, LADDERS, AnshanRules
from domain.anshan.scoring import (
    PASSED_OUT,
    LastTrick,
    escape_after_bidding,
    escape_in_bidding,
    settle,
)
from domain.auction import Auction
from domain.errors import Malformed
from domain.events import Escaped, Facts, HouseRules, Settled
from domain.reports import Question, Scoresheet

_MOST_POINTS = {"trick_points": ALL_POINTS, "buried_points": KITTY_SIZE * 10}
_QUESTIONS = (
    Question("trick_points", "points"),
    Question("last_trick", "word", ("declarer", "plain", "trump")),
)
_BURIED = Question("buried_points", "points", optional=True)


def scoresheet(house_rules: HouseRules) -> Scoresheet:
    rules = convert(house_rules, AnshanRules)

    def tidy(facts: Facts) -> Facts:
        points = {name: int(facts[name]) for name in _MOST_POINTS if name in facts}
        for name, count in points.items():
            if not 0 <= count <= _MOST_POINTS[name]:
                raise Malformed("points_out_of_range", fact=name, most=_MOST_POINTS[name])
            if count % SMALLEST_COUNTER:
                raise Malformed("points_not_in_fives", fact=name, points=count)
        if (total := sum(points.values())) > ALL_POINTS:
            raise Malformed("points_beyond_the_deck", fact=_BURIED.name, total=total)
        if not rules.kitty_points or facts["last_trick"] == "declarer":
            return {question.name: facts[question.name] for question in _QUESTIONS}
        if _BURIED.name not in facts:
            raise Malformed("fact_missing", fact=_BURIED.name)
        return facts

    def settled(declarer: int, bid: int, facts: Facts) -> Settled:
        won, buried = int(facts["trick_points"]), int(facts.get(_BURIED.name, 0))
        return settle(rules, declarer, bid, won, buried, cast(LastTrick, facts["last_trick"]))

    def escape(seat: int, auction: Auction | None) -> Escaped:
        return escape_after_bidding(rules, auction, seat) if auction else escape_in_bidding(seat)

    questions = (*_QUESTIONS, _BURIED) if rules.kitty_points else _QUESTIONS
    return Scoresheet(LADDERS[rules.ladder].bids, questions, PASSED_OUT, settled, escape, tidy)
