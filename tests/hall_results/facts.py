"""Reports for tests."""

from domain.reports import Report, Walkout

PASSED_OUT = Report(passed_out=True)


def anshan(soloist=0, bid=50, points=20, last="declarer", escapes=(), **more):
    facts = {"trick_points": points, "last_trick": last, **more}
    return Report(soloist, bid, facts, tuple(Walkout(*one) for one in escapes))


MADE = anshan()  # +3 for seat 0.
SET = anshan(points=55)  # -3 for seat 0.
