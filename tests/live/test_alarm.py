"""The turn's alarm keeps one timer through many moves, and still rings on time."""

from hypothesis import given
from hypothesis import strategies as st

from application.tables.alarm import Alarm
from tests.clock import HOUR, FakeClock


@given(st.lists(st.tuples(st.sampled_from(["set", "stop", "wait"]), st.integers(0, 50))))
def test_it_rings_once_when_the_last_time_set_has_come(steps):
    clock, rung, due, expected = FakeClock(), [], None, []
    alarm = Alarm(clock, lambda: rung.append(clock.now()))
    for step, amount in steps:
        if step == "set":
            alarm.set(due := clock.now() + amount)
        elif step == "stop":
            alarm.stop()
            due = None
        else:
            clock.advance(amount)
            if due is not None and due <= clock.now():
                expected.append(clock.now())
                due = None
        assert rung == expected and len(clock.timers) == (due is not None)


def test_setting_the_computers_clock_back_does_not_put_it_off():
    clock, rung = FakeClock(), []
    alarm = Alarm(clock, lambda: rung.append(True))
    alarm.set(clock.now() + 30)
    clock.time -= HOUR
    clock.timers.pop().call()  # The event loop's timers do not go by that clock.
    assert rung
