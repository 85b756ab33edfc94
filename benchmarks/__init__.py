"""Measurements, run by `python -m benchmarks`. Each part is `measure(seed, quick) -> list[Row]`."""
