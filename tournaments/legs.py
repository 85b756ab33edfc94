"""A *leg* is a stretch of rounds with one field: a Swiss or fixed stage, or one knockout round."""

from collections import defaultdict
from fractions import Fraction
from hashlib import sha256
from itertools import groupby

from domain.fair_deal import seed_for
from tournaments.plan import TieBreak
from tournaments.scoring import Line, Score, sheet_of
from tournaments.state import AFTER_PLAY, Entrant, Round, Tournament

ADVANCING_FROM_A_TABLE = 2

# Compared as a whole, higher first; `Leg.criteria` names its parts.
Merit = tuple[Score, ...]


class Leg:
    def __init__(self, t: Tournament, stage: int, rounds: list[Round], before: Leg | None):
        self._t = t
        self.stage = stage
        self.terms = t.plan.stages[stage]
        self.rounds = rounds
        self.before = before
        self.criteria = ("withdrew", "score", *t.plan.tie_breaks, "earlier_standing")
        self._drawn = {p for round in rounds for seats in (*round.drawn, round.byes) for p in seats}
        self.members = self._members()
        self._penalties = _penalties(t)
        self.round_scores = self._round_scores()
        self.scores = {p: sum(own) + self.carried(p) for p, own in self.round_scores.items()}
        self.tie_breaks = self._tie_breaks()
        self.merits = self._merits()
        self.order = self._order()
        self.places = self._places()
        self.advancing = self._advancing()

    def _members(self) -> list[str]:
        """The ranked players who took part, by their numbers. Late entrants join the first leg."""
        entrants, sat = self._t.entrants, set(self._drawn)
        if self.before is None:
            sat.update(entrant.player for entrant in self._t.ranked("playing"))
        ranked = [player for player in sat if entrants[player].ranked]
        return sorted(ranked, key=lambda player: entrants[player].number)

    def _round_scores(self) -> dict[str, list[Score]]:
        scores: dict[str, list[Score]] = {player: [] for player in self.members}
        for round in self.rounds:
            sheet = sheet_of(round)
            for player, own in scores.items():
                awards = self._awards(round, sheet.par, player, player in sheet.totals)
                own.append(sheet.totals.get(player, 0) + sum(line.value for line in awards))
        return scores

    def _tie_breaks(self) -> dict[str, tuple[Score, ...]]:
        columns = [self._tie_break(name) for name in self._t.plan.tie_breaks]
        return {player: tuple(column[player] for column in columns) for player in self.members}

    def _merits(self) -> dict[str, Merit]:
        signs = [-1 if name == "fewest_escapes" else 1 for name in self._t.plan.tie_breaks]
        return {
            player: (
                self._saw_it_through(self._t.entrants[player]),
                self.scores[player],
                *(sign * value for sign, value in zip(signs, self.tie_breaks[player], strict=True)),
                -self.before.places.get(player, 0) if self.before else 0,
            )
            for player in self.members
        }

    def _order(self) -> list[str]:
        """Best first. A lot, drawn from the secret, orders a true tie where a cut must."""
        seed = seed_for(self._t.secret, "lot")

        def merit_then_lot(player: str) -> tuple[Merit, bytes]:
            lot = sha256(f"{seed} {self._t.entrants[player].number}".encode()).digest()
            return self.merits[player], lot

        return sorted(self.members, key=merit_then_lot, reverse=True)

    def _places(self) -> dict[str, int]:
        first_with: dict[Merit, int] = {}
        return {p: first_with.setdefault(self.merits[p], n) for n, p in enumerate(self.order, 1)}

    @property
    def still_playing(self) -> list[str]:
        """Best first, and as it was when the next leg began, if one has."""
        return [player for player in self.order if self._outlasted(self._t.entrants[player])]

    @property
    def has_more_rounds(self) -> bool:
        return len(self.rounds) < (1 if self.terms.format == "knockout" else self.terms.rounds)

    def _outlasted(self, entrant: Entrant) -> bool:
        last = self.rounds[-1].number if self.rounds else 0
        return entrant.status == "playing" or (entrant.left_after or 0) > last

    def _saw_it_through(self, entrant: Entrant) -> bool:
        """Going home after one's last hand of a leg costs no place in it."""
        if self._t.status in AFTER_PLAY and entrant.player not in self._drawn:
            return False  # Entered late, and play ended before they sat down.
        if self.has_more_rounds or entrant.left_table:
            return self._outlasted(entrant)
        return self._outlasted(entrant) or entrant.left_after == self.rounds[-1].number

    @property
    def is_last_of_stage(self) -> bool:
        if self.terms.format != "knockout":
            return True
        return bool(self.rounds) and len(self.rounds[0].tables) == 1 and not self.rounds[0].byes

    def _advancing(self) -> list[str]:
        """Who goes on to the next leg as the scores stand, best first."""
        playing, stages = self.still_playing, self._t.plan.stages
        if self.is_last_of_stage:
            return playing[: stages[self.stage + 1].cut] if self.stage + 1 < len(stages) else []
        if not self.rounds:
            return []
        rank = {player: number for number, player in enumerate(playing)}
        through = set(self.rounds[0].byes)
        for table in self.rounds[0].tables:
            by_rank = sorted(rank.keys() & set(table.seats), key=rank.__getitem__)
            through.update(by_rank[:ADVANCING_FROM_A_TABLE])
        return [player for player in playing if player in through]

    def carried(self, player: str) -> Score:
        return self.before.scores.get(player, 0) if self.before and self.terms.carry_over else 0

    def lines(self, player: str) -> list[Line]:
        """They add up to the player's score in this leg."""
        lines = []
        if self.terms.carry_over:
            lines.append(Line("carried", self.rounds[0].number, self.carried(player)))
        for round in self.rounds:
            sheet = sheet_of(round)
            lines += sheet.lines.get(player, ())
            lines += self._awards(round, sheet.par, player, player in sheet.totals)
        return lines

    def _awards(self, round: Round, par: int, player: str, sat: bool) -> list[Line]:
        plan, lines = self._t.plan, self._penalties.get((player, round.number), [])
        if sat:
            return lines
        if player in round.byes:
            return [Line("bye", round.number, par + plan.bye_score), *lines]
        return [Line("make_up", round.number, par + plan.make_up_score), *lines]

    def _tie_break(self, name: TieBreak) -> dict[str, Score]:
        if name == "opponents":
            return self._opponents()
        if name == "best_round":
            return {player: max(own, default=0) for player, own in self.round_scores.items()}
        counts: dict[str, Score] = defaultdict(int)
        for round in self.rounds:
            sheet = sheet_of(round)
            if name == "table_wins":
                for table in round.tables:
                    best = max(sheet.totals[player] for player in table.seats)
                    for player in table.seats:
                        counts[player] += bool(sheet.lines[player]) and sheet.totals[player] == best
            else:
                for player, lines in sheet.lines.items():
                    counts[player] += sum(
                        (line.points or 0) > 0 if name == "hands_won" else line.escaped
                        for line in lines
                    )
        return counts

    def _opponents(self) -> dict[str, Score]:
        """The scores of everyone met, added up. A bot, a substitute or a bye counts as average."""
        scores = self.scores
        mean = Fraction(sum(scores.values())) / max(len(scores), 1)
        totals: dict[str, Score] = dict.fromkeys(scores, 0)
        unmet = dict.fromkeys(scores, 3 * len(self.rounds))
        for round in self.rounds:
            for seats in round.drawn:
                ranked = [player for player in seats if player in scores]
                together = sum(scores[player] for player in ranked)
                for player in ranked:
                    totals[player] += together - scores[player]
                    unmet[player] -= len(ranked) - 1
        return {p: total + unmet[p] * mean if unmet[p] else total for p, total in totals.items()}


def legs_of(t: Tournament) -> list[Leg]:
    """Oldest first. There is always one, even before the first round."""
    legs: list[Leg] = []
    for (stage, _), rounds in groupby(t.rounds, _leg_key):
        legs.append(Leg(t, stage, list(rounds), legs[-1] if legs else None))
    return legs or [Leg(t, 0, [], None)]


def _leg_key(round: Round) -> tuple[int, int]:
    return round.stage, round.number if round.terms.format == "knockout" else 0


def _penalties(t: Tournament) -> dict[tuple[str | None, int], list[Line]]:
    penalties = defaultdict(list)
    for ruling in t.docket.in_force():
        if ruling.round is not None:
            line = Line("penalty", ruling.round, -ruling.points, ruling=ruling.number)
            penalties[ruling.player, ruling.round].append(line)
    return penalties
