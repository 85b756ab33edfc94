"""The four seats. The turn passes 0 → 1 → 2 → 3 → 0."""

SEATS = (0, 1, 2, 3)
NEXT = (1, 2, 3, 0)


def at_seat[T](by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """The same tuple with one seat's value changed."""
    changed = list(by_seat)
    changed[seat] = value
    return tuple(changed)
