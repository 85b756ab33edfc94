"""How deep reviews reach. The quick bots play the hands, under each ladder in turn."""

from collections import Counter
from functools import partial
from statistics import mean, median
from time import process_time

from application.review.timed import BUDGET_SECONDS, review_within
from benchmarks.rows import Row
from benchmarks.timing import timed
from domain.anshan.rules import LADDERS
from tests.rules.playing import bot, play_out, random_deal


def measure(seed: int, quick: bool) -> list[Row]:
    deals, budget = (4, 0.1) if quick else (60, BUDGET_SECONDS)
    review, timings = partial(review_within, seconds=budget, clock=process_time), []
    for number in range(seed, seed + deals):
        deal = random_deal("anshan", number, ladder=list(LADDERS)[number % 2])
        hand, actions = play_out(deal, [bot] * 4)
        if hand.settlement.soloist is not None:
            review(deal, actions, seconds=0)  # Loads the compiled code.
            timings.append(timed(review, deal, actions))
    seconds, reviews = zip(*timings, strict=True)
    depths = Counter(13 - (found.exact_from or 13) for found in reviews)
    # The burial comes before trumps and 48 cards.
    with_trumps = sum(found.values[-50] is not None for found in reviews)
    return [
        Row(f"Reviews: played of {deals} deals", len(reviews), "hands"),
        Row("Reviews: median time", median(seconds), "s"),
        Row("Reviews: longest time", max(seconds), "s"),
        *(
            Row(f"Reviews that reached the last {depth} tricks", count, "hands")
            for depth, count in sorted(depths.items(), reverse=True)
        ),
        Row("Reviews that reached the choice of trumps too", with_trumps, "hands"),
        Row("Reviews: cards marked", mean(len(found.mistakes) for found in reviews), "a hand"),
    ]
