"""Line charts for `study/charts.html`. Places are percentages, from the left and from the top."""

from collections.abc import Iterable, Sequence
from itertools import count

from msgspec import Struct

from domain.events import Settled
from domain.seats import SEATS
from projections.careers import Career, RunningTotal
from web.formats import number, time_text
from web.frames import Frame
from web.frames.anshan import AnshanExtras
from web.i18n import Language, gettext, translate
from web.visit import PageVisit
from web.wording.hands import TITLES

MOST_LEVELS = 5
LABEL_HEIGHT = 11

Point = tuple[float, float]
Label = tuple[float, str]


class Chart(Struct, frozen=True):
    """`levels` are the figures down the left side, and `goals` are named lines across."""

    title: str
    lines: list[tuple[str, list[Point]]]
    levels: list[Label]
    goals: list[Label] = []
    along: list[Label] = []
    dots: list[Point] = []


class _Scale:
    def __init__(self, last: int, values: Iterable[int]) -> None:
        spread = [0, 1, *values]
        low, high = min(spread), max(spread)
        steps = (round_step * 10**power for power in count() for round_step in (1, 2, 5))
        self._step: int = next(s for s in steps if -(-high // s) - low // s <= MOST_LEVELS)
        self._low: int = low // self._step * self._step
        self._high: int = -(-high // self._step) * self._step
        self._last = max(last, 1)

    def x(self, place: int) -> float:
        return round(100 * place / self._last, 2)

    def y(self, value: int) -> float:
        return round(100 * (self._high - value) / (self._high - self._low), 2)

    def levels(self) -> list[Label]:
        return [(self.y(v), number(v)) for v in range(self._low, self._high + 1, self._step)]

    def stairs(self, values: Sequence[int]) -> list[Point]:
        points = [(0.0, self.y(values[0]))]
        for place, value in enumerate(values):
            if self.y(value) != points[-1][1]:
                points += [(self.x(place), points[-1][1]), (self.x(place), self.y(value))]
        return [*points, (self.x(len(values) - 1), points[-1][1])]


def running_chart(
    frames: Sequence[Frame], names: Sequence[str], settled: Settled | None, language: Language
) -> Chart:
    """The defenders' points where the game has them, and otherwise each seat's cards."""
    last = len(frames) - 1
    points = [f.extras.defender_points for f in frames if isinstance(f.extras, AnshanExtras)]
    if not points:
        scale = _Scale(last, (held for frame in frames for held in frame.counts))
        lines = [(names[s], scale.stairs([frame.counts[s] for frame in frames])) for s in SEATS]
        return Chart(gettext(language, "Cards left"), lines, scale.levels())
    set_at = [int(settled.facts["set_at"])] if settled and "set_at" in settled.facts else []
    scale = _Scale(last, [*points, *set_at, 40])
    goals = [(scale.y(at), translate(language, "Set at %(points)s", points=at)) for at in set_at]
    title = gettext(language, "The defenders' points")
    return Chart(title, [("", scale.stairs(points))], scale.levels(), goals)


def career_chart(visit: PageVisit, career: Career) -> Chart:
    """Every hand is equally wide, so that months without play leave no gap."""
    curve, language = career.curve, visit.language
    scale = _Scale(curve[-1].hands, (point.total for point in curve))

    def place(point: RunningTotal) -> Point:
        return scale.x(point.hands), scale.y(point.total)

    goals: list[Label] = []
    for passed in reversed(career.titles):
        if not goals or scale.y(passed.figure) - goals[-1][0] >= LABEL_HEIGHT:
            goals.append((scale.y(passed.figure), gettext(language, TITLES[passed.title])))
    first, last = (
        time_text(p.at, "day", visit.settings.zone, language) for p in (curve[0], curve[-1])
    )
    passing = {point.hands: point for point in (*curve, *career.titles)}
    line = [(0.0, scale.y(0)), *(place(passing[hands]) for hands in sorted(passing))]
    return Chart(
        title=gettext(language, "Points over time"),
        lines=[("", line)],
        levels=scale.levels(),
        goals=goals,
        along=[(0, first), (100, last)],
        dots=list(map(place, career.titles)),
    )
