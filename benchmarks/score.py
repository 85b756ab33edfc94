"""`sandayi score` on one hand, as a whole process."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.records import write_hands
from benchmarks.rows import Row
from benchmarks.timing import run_python


def measure(seed: int, quick: bool) -> list[Row]:
    with TemporaryDirectory() as folder:
        hand, output = Path(folder, "hand.json"), Path(folder, "output")
        write_hands(hand, 1, seed)
        command = ("-m", "sandayi", "score", hand, "--lang", "zh")
        runs = [run_python(*command, output=output).seconds for _ in range(1 if quick else 11)]
    return [Row("`score` on one hand, as a whole process", median(runs), "s", at_most=0.3)]
