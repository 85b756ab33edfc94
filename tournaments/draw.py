"""The next round's seating. It follows from the log alone, so the audit can draw it again."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice

from msgspec import Struct

from domain.fair_deal import seed_for
from domain.players import house_bot, player_id, stand_in
from tournaments import seating
from tournaments.events import Entered
from tournaments.legs import legs_of
from tournaments.scoring import Score
from tournaments.state import Draft, Round, Tournament


class Field(Struct, frozen=True):
    """Who is to play the next round, best first, and the rounds its stage has had."""

    stage: int
    players: list[str]
    scores: dict[str, Score]
    played: list[Round]


def next_field(t: Tournament) -> Field | None:
    """None when the tournament has no more rounds."""
    leg = legs_of(t)[-1]
    if leg.has_more_rounds:
        stage, players, scores = leg.stage, leg.still_playing, leg.scores
    else:
        stage, players = leg.stage + leg.is_last_of_stage, leg.advancing
        carried = players and t.plan.stages[stage].carry_over
        scores = leg.scores if carried else {}
    played = [round for round in t.rounds if round.stage == stage]
    return Field(stage, players, scores, played) if players else None


def fillers(t: Tournament, busy: set[str]) -> Iterator[str | Entered]:
    """Who can take an empty seat: substitutes, then bots, and without end bots yet to enter.

    A hall has nameless stand-ins where an online event has bots.
    """
    online = t.plan.venue == "online"
    idle = [e for e in t.entrants.values() if not e.ranked and e.status == "playing"]
    for entrant in sorted(idle, key=lambda entrant: (entrant.is_filler, entrant.number)):
        if entrant.player not in busy:
            yield entrant.player
    for handle in map(house_bot if online else stand_in, count(1)):
        if player_id(handle) not in t.entrants:
            yield Entered(player_id(handle), handle, "playing", bot=online, ranked=False)


def draw(t: Tournament, field: Field) -> tuple[list[Entered], Draft]:
    """The bots that must enter to fill the last table, and the seating."""
    terms, odd = t.plan.stages[field.stage], len(field.players) % 4
    byes: list[str] = []
    filling: list[str | Entered] = []
    if t.plan.odd_players == "byes" and len(field.players) >= 4:
        byes = _byes(t, field, odd)
    else:
        filling = list(islice(fillers(t, set()), -odd % 4))
    players = [player for player in field.players if player not in byes]
    players += [filler if isinstance(filler, str) else filler.player for filler in filling]
    tables = _scheduled(t, field, players, byes) if terms.format == "fixed" else None
    if tables is None:
        tables = seating.balance_seats(_matched(t, field, players), _seats_had(t, players))
    seated = tuple(tuple(players[index] for index in table) for table in tables)
    entering = [filler for filler in filling if isinstance(filler, Entered)]
    return entering, Draft(field.stage, seated, tuple(byes))


def _byes(t: Tournament, field: Field, odd: int) -> list[str]:
    """Nobody has a second before all have had one. A knockout's byes reward its best players."""
    had = Counter(player for round in t.rounds for player in round.byes)
    terms = t.plan.stages[field.stage]
    preferred = field.players if terms.format == "knockout" else field.players[::-1]
    if terms.format == "fixed":
        numbered = _by_number(t, field.players)
        tables = seating.fixed_schedule(len(numbered), terms.rounds)[len(field.played)]
        seated = {numbered[index] for table in tables for index in table}
        preferred = sorted(preferred, key=seated.__contains__)
    return sorted(preferred, key=had.__getitem__)[:odd]


def _by_number(t: Tournament, players: list[str]) -> list[str]:
    """Fillers come last, in the order given."""
    ranked = [player for player in players if player in t.entrants and t.entrants[player].ranked]
    others = [p for p in players if p not in t.entrants or not t.entrants[p].ranked]
    return sorted(ranked, key=lambda player: t.entrants[player].number) + others


def _scheduled(
    t: Tournament, field: Field, players: list[str], byes: list[str]
) -> list[seating.Seats] | None:
    """The fixed schedule's round; None once a change of field has put the schedule out of joint."""
    numbered, index = _by_number(t, players + byes), {p: n for n, p in enumerate(players)}
    if any(set(round.byes).union(*round.drawn) != set(numbered) for round in field.played):
        return None
    schedule = seating.fixed_schedule(len(numbered), t.plan.stages[field.stage].rounds)
    named = [[[numbered[n] for n in table] for table in tables] for tables in schedule]
    now = named.pop(len(field.played))
    if any(player not in index for table in now for player in table):
        return None
    tables = [(index[a], index[b], index[c], index[d]) for a, b, c, d in now]
    others = [[[index[p] for p in table if p in index] for table in each] for each in named]
    return seating.honour(tables, seating.meetings(others), _wishes(t, players))


def _matched(t: Tournament, field: Field, players: list[str]) -> list[seating.Seats]:
    index = {player: number for number, player in enumerate(players)}
    met = seating.meetings(
        [[index[p] for p in seats if p in index] for seats in round.drawn] for round in t.rounds
    )
    format, wishes = t.plan.stages[field.stage].format, _wishes(t, players)
    if format == "knockout":
        return seating.honour(seating.knockout_tables(len(players)), met, wishes)
    scores = field.scores if format == "swiss" else {}
    lowest = min((scores.get(player, 0) for player in field.players), default=0)
    seed = int(seed_for(t.secret, f"draw {len(t.rounds) + 1}"), 16)
    return seating.swiss_tables([scores.get(p, lowest) for p in players], met, wishes, seed)


def _wishes(t: Tournament, players: list[str]) -> seating.Wishes:
    """A pin to a table that this round does not have is set aside."""
    index = {player: number for number, player in enumerate(players)}
    pairs = [sorted((index[a], index[b])) for a, b in t.apart if a in index and b in index]
    pinned = {
        index[entrant.player]: entrant.pinned - 1
        for entrant in t.entrants.values()
        if entrant.player in index and entrant.pinned and entrant.pinned * 4 <= len(players)
    }
    return seating.Wishes(frozenset((low, high) for low, high in pairs), pinned)


def _seats_had(t: Tournament, players: list[str]) -> dict[int, list[int]]:
    had: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0, 0, 0])
    for round in t.rounds:
        for seats in round.drawn:
            for seat, player in enumerate(seats):
                had[player][seat] += 1
    return {number: had[player] for number, player in enumerate(players)}
