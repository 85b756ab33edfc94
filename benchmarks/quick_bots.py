"""How well and how fast the quick bots play: `python -m benchmarks.quick_bots`."""

from collections import Counter
from statistics import mean, stdev
from time import perf_counter

from domain.actions import Action
from domain.bots import choose
from domain.hand import Hand, legal_actions
from domain.view import view_of
from tests.rules.playing import gain_over_random_play, play_out, random_deal

# The bots' bidding was tuned on seeds below these.
SEEDS = range(10_000, 12_000)


def measure(game: str, **rules: str) -> None:
    seconds = []

    def timed_bot(hand: Hand) -> Action:
        view, legal = view_of(hand, hand.phase.turn), legal_actions(hand, hand.phase.turn)
        start = perf_counter()
        choice = choose(view, legal)
        seconds.append(perf_counter() - start)
        return choice

    deals = (random_deal(game, seed, **rules) for seed in SEEDS)
    settled = [play_out(deal, [timed_bot] * 4)[0].settlement for deal in deals]
    won = mean(one.scores[one.soloist] > 0 for one in settled if one.bid)
    gains = [gain_over_random_play(game, seed, **rules) for seed in SEEDS]
    margin = 1.96 * stdev(gains) / len(gains) ** 0.5
    print(game, *rules.values())
    print(f"  {mean(seconds) * 1e6:.0f} µs a move; the soloist wins {won:.0%} of hands played")
    print(f"  {mean(gains):+.1f} ± {margin:.1f} points a hand over random play")
    print("  bids", dict(sorted(Counter(one.bid for one in settled if one.bid).items())))
    print("  outcomes", dict(Counter(one.outcome for one in settled).most_common()))


if __name__ == "__main__":
    measure("anshan", ladder="50-70")
    measure("anshan", ladder="60-80")
    measure("bendi")
