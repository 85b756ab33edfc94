"""One line of the benchmarks' table: a figure, what it stands beside, and its target."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Row:
    """A figure of ours, and perhaps another in the same unit that it stands beside.

    `at_least` and `at_most` bound the ratio, or the figure itself where it stands alone.
    """

    work: str
    figure: float
    unit: str
    beside: str = ""
    beside_figure: float | None = None
    at_least: float | None = None
    at_most: float | None = None

    @property
    def ratio(self) -> float | None:
        """Our figure divided by the other."""
        return None if self.beside_figure is None else self.figure / self.beside_figure

    @property
    def met(self) -> bool | None:
        """Whether the target holds; None for a figure that is only reported."""
        judged = self.figure if self.ratio is None else self.ratio
        if self.at_least is not None:
            return judged >= self.at_least
        if self.at_most is not None:
            return judged <= self.at_most
        return None
