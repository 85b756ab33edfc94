"""The strong bots against the quick ones: `python -m benchmarks.strong_bots [GAME] [DEALS]`.

Each deal is played at three tables: by four quick bots, with a strong soloist, and with three
strong opponents. The bidding is the same at all three.
"""

import sys
from statistics import mean, quantiles, stdev
from time import process_time

from domain.actions import Action
from domain.bots import choose_well
from domain.games import GAMES
from domain.hand import Hand, legal_actions
from domain.seats import SEATS
from domain.view import view_of
from tests.rules.playing import bot, play_out, random_deal

FIRST_SEED = 10_000  # The bots were tuned on seeds below it.


def interval(values: list[float]) -> str:
    return f"{mean(values):+.2f} ± {1.96 * stdev(values) / len(values) ** 0.5:.2f}"


def measure(game: str, deals: int, first_seed: int = FIRST_SEED) -> None:
    seconds = []

    def strong(hand: Hand) -> Action:
        view, legal = view_of(hand, hand.phase.turn), legal_actions(hand, hand.phase.turn)
        start = process_time()
        choice = choose_well(view, legal)
        if view.phase == "playing" and len(legal) > 1:
            seconds.append(process_time() - start)
        return choice

    play_out(random_deal(game, 0), [strong, bot, bot, bot])  # Loads the compiled code.
    seconds.clear()
    results = []
    for seed in range(first_seed, first_seed + deals):
        deal = random_deal(game, seed)
        quick = play_out(deal, [bot] * 4)[0].settlement
        if (soloist := quick.soloist) is not None:
            alone = play_out(deal, [strong if s == soloist else bot for s in SEATS])[0].settlement
            against = play_out(deal, [bot if s == soloist else strong for s in SEATS])[0].settlement
            results.append([table.scores[soloist] for table in (quick, alone, against)])
    wins = (f"{mean(score > 0 for score in table):.0%}" for table in zip(*results, strict=True))
    print(f"{game}: {len(results)} hands played of {deals} deals; soloist's points a hand, 95%")
    print("  strong less quick, head to head", interval([a - b for _, a, b in results]))
    print("  gained by a strong soloist     ", interval([a - q for q, a, _ in results]))
    print("  gained by strong opponents     ", interval([q - b for q, _, b in results]))
    print("  the soloist wins (all quick, strong soloist, strong opponents)", *wins)
    print(
        f"  ms for a choice: mean {mean(seconds) * 1e3:.0f}, "
        f"99th percentile {quantiles(seconds, n=100)[-1] * 1e3:.0f}, most {max(seconds) * 1e3:.0f}"
    )


if __name__ == "__main__":
    for name in sys.argv[1:2] or GAMES:
        measure(name, int(sys.argv[2]) if sys.argv[2:] else 120)
