"""Asks the two servers in turn, so that whatever else the machine does falls on both."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import median

from benchmarks.scale.probes import ONLY_REFUSES, Probe
from benchmarks.scale.servers import Answer, Server

SUSPECT = 1.2
MOST_REFUSALS = 5  # In a row. One is no fault: a keen player may have used up an allowance.


@dataclass
class Timing:
    """Answers of the small club and the big: to a new subject, and to the same request again."""

    probe: Probe
    cold: tuple[list[Answer], list[Answer]] = field(default_factory=lambda: ([], []))
    again: tuple[list[Answer], list[Answer]] = field(default_factory=lambda: ([], []))

    def medians(self) -> tuple[float, float]:
        """Cold or repeated, whichever has grown more."""
        pairs = [
            tuple(median(answer.milliseconds for answer in answers) for answers in clubs)
            for clubs in (self.cold, self.again)
            if clubs[0]
        ]
        return max(pairs, key=lambda pair: pair[1] / pair[0])

    def ratio(self) -> float:
        small, big = self.medians()
        return big / small

    def cold_in_big(self) -> list[float]:
        return [answer.milliseconds for answer in self.cold[1]]

    def lengthening(self) -> float:
        """Of the answer: a list may fill its page only in the big club."""
        small, big = (median(answer.size for answer in answers) or 1 for answers in self.cold)
        return big / small

    def take(self, servers: Sequence[Server]) -> None:
        probe = self.probe
        for club in (0, 1) if len(self.cold[0]) % 2 else (1, 0):
            for _ in range(MOST_REFUSALS):
                scene = servers[club].next_scene(probe.kind)
                if _answers(probe, answer := servers[club].ask(probe, scene)):
                    break
            else:
                raise RuntimeError(f"{probe.address_in(scene)} gave {answer.status}")
            self.cold[club].append(answer)
            if probe.method == "GET":
                self.again[club].append(servers[club].ask(probe, scene))


def sensible(probes: Sequence[Probe], servers: Sequence[Server]) -> list[Probe]:
    """Those that are answered, which must leave no route out. It also compiles the templates."""
    kept = [
        probe
        for probe in probes
        if {_answers(probe, one.ask(probe, one.next_scene(probe.kind))) for one in servers}
        == {True}
    ]
    if missed := {probe.route for probe in probes} - {probe.route for probe in kept}:
        raise RuntimeError(f"no scene fits {', '.join(sorted(missed))}")
    return kept


def timed(
    probes: Sequence[Probe], servers: Sequence[Server], samples: int, random: Random | None
) -> list[Timing]:
    """Whatever seems to have grown gets twice as many samples more, which thins out noise."""
    chosen = timings = [Timing(probe) for probe in probes]
    for rounds in (samples, 2 * samples):
        for _ in range(rounds):
            for timing in random.sample(chosen, len(chosen)) if random else chosen:
                timing.take(servers)
        chosen = [timing for timing in timings if samples > 1 and timing.ratio() > SUSPECT]
    return timings


def _answers(probe: Probe, answer: Answer) -> bool:
    if answer.status >= 500:
        raise RuntimeError(f"{probe} gave {answer.status}")
    return answer.status < 400 or probe.route in ONLY_REFUSES
