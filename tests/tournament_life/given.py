"""A tournament without a store: commands in, state out, results made up."""

from itertools import count

from domain.errors import Refused
from domain.events import Settled, one_against_three
from domain.players import player_id
from tests.clock import HOUR, NEW_YEAR
from tests.events import plan_for
from tournaments.commands.life import Start
from tournaments.commands.play import RecordResult, StartHand
from tournaments.commands.roster import Enter
from tournaments.events import Announced
from tournaments.evolve import after, evolve
from tournaments.plan import checked
from tournaments.standings import standings
from tournaments.timetable import next_step

P = [player_id(f"选手{number}") for number in range(2_001)]


def won(seat, each=1):
    """The seat takes `each` from the other three."""
    return one_against_three("made", seat, 50, -1, each, {})


def scoring(*scores):
    return Settled("made", scores)


class Desk:
    def __init__(self, players=0, start=True, secret="ab" * 32, **plan):
        self.now, self.events, self._hands = NEW_YEAR, [], count(1)
        announced = Announced("t1", checked(plan_for(**plan)), self.now + HOUR, secret)
        self.t = evolve(None, announced)
        self.step()
        for number in range(1, players + 1):
            self.enter(number)
        if players and start:
            self.do(Start())
            self.step()

    def do(self, command):
        events = command.decide(self.t, self.now)
        self.t = after(self.t, events)
        self.events += events
        return events

    def refusal(self, command):
        try:
            command.decide(self.t, self.now)
        except Refused as refused:
            return refused.code
        return None

    def enter(self, number, **terms):
        return self.do(Enter(P[number], f"选手{number}", **terms))

    def step(self, milliseconds=0):
        """Lets time pass, then does what the scheduler would, short of dealing."""
        self.now += milliseconds
        while (step := next_step(self.t, self.now)) and step[0] <= self.now:
            assert self.do(step[1]), f"{step[1]} is due but does nothing"

    @property
    def live(self):
        return self.t.live_round

    def deal(self, table):
        self.do(StartHand(self.live.number, table, f"h{next(self._hands):024x}"))

    def finish(self, table, settled):
        if self.live.table(table).in_play is None:
            self.deal(table)
        hand = self.live.table(table).in_play.hand
        self.do(RecordResult(self.live.number, table, hand, settled, "00"))
        return hand

    def play_round(self, outcome=lambda table: won(0)):
        while self.live and (tables := self.live.unfinished()):
            for table in tables:
                self.finish(table.number, outcome(table))
        self.step()

    def play_out(self, outcome=lambda table: won(0)):
        while self.t.status == "running":
            self.play_round(outcome)

    def rows(self):
        return {P.index(row.player): row for row in standings(self.t)}

    def numbers(self, players):
        return [P.index(player) for player in players]


def lowest_number_wins(table):
    ranked = [player for player in table.seats if player in P]
    order = sorted(ranked, key=P.index) + [p for p in table.seats if p not in ranked]
    return scoring(*((3, 1, -1, -3)[order.index(player)] for player in table.seats))
