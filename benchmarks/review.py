"""How deep reviews reach: `python -m benchmarks.review [DEALS]`.

The quick bots play the hands, under each ladder in turn. Time is processor time.
"""

import sys
from collections import Counter
from statistics import median, quantiles
from time import process_time

from application.review.timed import BUDGET_SECONDS, review_within
from domain.anshan.rules import LADDERS
from tests.rules.playing import bot, play_out, random_deal

FIRST_SEED = 10_000  # The order of the search was tuned on seeds below it.


def measure(deals: int) -> None:
    tricks, seconds, mistakes, with_trumps = Counter(), [], 0, 0
    for seed in range(FIRST_SEED, FIRST_SEED + deals):
        deal = random_deal("anshan", seed, ladder=list(LADDERS)[seed % 2])
        hand, actions = play_out(deal, [bot] * 4)
        if hand.settlement.soloist is None:
            continue
        review_within(deal, actions, seconds=0)  # Loads the compiled code.
        start = process_time()
        found = review_within(deal, actions, clock=process_time)
        seconds.append(process_time() - start)
        tricks[13 - found.exact_from] += 1
        mistakes += len(found.mistakes)
        with_trumps += found.values[-50] is not None  # The burial, then trumps and 48 cards.
    print(f"{len(seconds)} hands played of {deals} deals, at most {BUDGET_SECONDS:.0f} s each")
    for depth, count in sorted(tricks.items(), reverse=True):
        print(f"  the last {depth} tricks: {count} ({count / len(seconds):.0%})")
    print(f"  the choice of trumps too: {with_trumps} ({with_trumps / len(seconds):.0%})")
    print(
        f"  seconds: median {median(seconds):.2f}, "
        f"ninth decile {quantiles(seconds, n=10)[-1]:.2f}, most {max(seconds):.2f}"
    )
    print(f"  cards that changed the result: {mistakes / len(seconds):.1f} a hand")


if __name__ == "__main__":
    measure(int(sys.argv[1]) if sys.argv[1:] else 60)
