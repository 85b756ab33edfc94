"""How well and how fast the bots play."""

from collections.abc import Callable, Sequence
from statistics import mean, quantiles, stdev

from benchmarks.rows import Row
from benchmarks.timing import timed
from domain.actions import Action
from domain.bots import choose, choose_well
from domain.games import GAMES
from domain.hand import Hand, legal_actions
from domain.seats import SEATS
from domain.view import view_of
from tests.rules.playing import bot, gain_over_random_play, play_out, random_deal

RULES = (("anshan", {"ladder": "50-70"}), ("anshan", {"ladder": "60-80"}), ("bendi", {}))
TABLES = ("all quick", "strong soloist", "strong opponents")


class TimedBot:
    """Building the view and the legal list is not timed."""

    def __init__(self, chooser: Callable[..., Action]) -> None:
        self._chooser = chooser
        self.seconds: list[float] = []
        self.seconds_with_a_choice: list[float] = []  # Of card to play.

    def __call__(self, hand: Hand) -> Action:
        view, legal = view_of(hand, hand.phase.turn), legal_actions(hand, hand.phase.turn)
        seconds, choice = timed(self._chooser, view, legal)
        self.seconds.append(seconds)
        if view.phase == "playing" and len(legal) > 1:
            self.seconds_with_a_choice.append(seconds)
        return choice


def measure_quick(seed: int, quick: bool) -> list[Row]:
    seeds = range(seed, seed + (10 if quick else 2_000))
    return [row for game, rules in RULES for row in _quick(game, rules, seeds)]


def measure_strong(seed: int, quick: bool) -> list[Row]:
    seeds = range(seed, seed + (5 if quick else 120))
    return [row for game in GAMES for row in _strong(game, seeds)]


def _quick(game: str, rules: dict[str, str], seeds: range) -> list[Row]:
    name, player = " ".join(["Quick bots,", game.title(), *rules.values()]), TimedBot(choose)
    deals = (random_deal(game, seed, **rules) for seed in seeds)
    settled = [play_out(deal, [player] * 4)[0].settlement for deal in deals]
    won = [one.scores[one.soloist] > 0 for one in settled if one.bid]
    gains = [gain_over_random_play(game, seed, **rules) for seed in seeds]
    return [
        Row(f"{name}: mean time for a move", 1e6 * mean(player.seconds), "µs"),
        _points(f"{name}: gained over random play", gains),
        Row(f"{name}: the soloist wins", 100 * mean(won), "%"),
        Row(f"{name}: passed out", 100 * (1 - len(won) / len(settled)), "%"),
    ]


def _strong(game: str, seeds: range) -> list[Row]:
    """Each deal is played at all three `TABLES`, with the same bidding."""
    play_out(random_deal(game, 0), [TimedBot(choose_well), bot, bot, bot])  # Loads compiled code.
    name, strong, scores = f"Strong bots, {game.title()}", TimedBot(choose_well), []
    for seed in seeds:
        deal = random_deal(game, seed)
        quick = play_out(deal, [bot] * 4)[0].settlement
        if (soloist := quick.soloist) is not None:
            alone = play_out(deal, [strong if s == soloist else bot for s in SEATS])[0].settlement
            against = play_out(deal, [bot if s == soloist else strong for s in SEATS])[0].settlement
            scores.append([table.scores[soloist] for table in (quick, alone, against)])
    times = [1000 * seconds for seconds in strong.seconds_with_a_choice]
    return [
        Row(f"{name}: played of {len(seeds)} deals", len(scores), "hands"),
        _points(f"{name}: strong soloist less quick soloist", [a - b for _, a, b in scores]),
        _points(f"{name}: gained by a strong soloist", [a - q for q, a, _ in scores]),
        _points(f"{name}: taken by strong opponents", [q - b for q, _, b in scores]),
        *(
            Row(f"{name}: the soloist wins, {table}", 100 * mean(score > 0 for score in at), "%")
            for table, at in zip(TABLES, zip(*scores, strict=True), strict=True)
        ),
        Row(f"{name}: mean time for a choice", mean(times), "ms"),
        Row(f"{name}: 99th percentile", quantiles(times, n=100, method="inclusive")[-1], "ms"),
        Row(f"{name}: longest", max(times), "ms"),
    ]


def _points(work: str, gains: Sequence[int]) -> Row:
    """The mean, with its 95% interval."""
    return Row(work, mean(gains), f"± {1.96 * stdev(gains) / len(gains) ** 0.5:.1f} points a hand")
