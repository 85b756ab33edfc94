"""Places: whoever got further comes first, then by score and the announced tie-breaks."""

from itertools import groupby

from msgspec import Struct

from tournaments.legs import Leg, Merit, legs_of
from tournaments.scoring import Score
from tournaments.state import EntrantStatus, Tournament


class Standing(Struct, frozen=True):
    """`score` and `tie_breaks` are those of the last leg that the player reached."""

    player: str
    handle: str
    number: int
    bot: bool
    status: EntrantStatus
    place: int | None  # None for the disqualified.
    shared: bool
    leg: int
    stage: int
    score: Score
    rounds: tuple[Score | None, ...]  # None where the player was out.
    tie_breaks: tuple[Score, ...]
    decided_by: str | None  # What parted the player from a neighbour, if the score did not.
    qualifies_from: tuple[int, ...]  # The legs that they go on from, as the scores stand.
    prize: str | None


def standings(t: Tournament) -> list[Standing]:
    legs = legs_of(t)
    reached = {player: index for index, leg in enumerate(legs) for player in leg.members}
    order = [
        player
        for index in reversed(range(len(legs)))
        for player in legs[index].order
        if reached[player] == index
    ]
    placed = [player for player in order if t.entrants[player].status != "disqualified"]
    ties = [
        list(players)
        for _, players in groupby(placed, lambda p: (reached[p], legs[reached[p]].merits[p]))
    ]
    prizes: dict[int | None, str] = dict(enumerate(t.plan.prizes, 1))
    advancing = [set(leg.advancing) for leg in legs]

    def row(player: str, place: int | None, shared: bool, decided_by: str | None) -> Standing:
        entrant, leg = t.entrants[player], legs[reached[player]]
        return Standing(
            player=player,
            handle=entrant.handle,
            number=entrant.number,
            bot=entrant.bot,
            status=entrant.status,
            place=place,
            shared=shared,
            leg=reached[player],
            stage=leg.stage,
            score=leg.scores[player],
            rounds=tuple(
                score
                for each in legs
                for score in each.round_scores.get(player, [None] * len(each.rounds))
            ),
            tie_breaks=leg.tie_breaks[player],
            decided_by=decided_by,
            qualifies_from=tuple(n for n, through in enumerate(advancing) if player in through),
            prize=prizes.get(place) or None,
        )

    rows: list[Standing] = []
    for index, tied in enumerate(ties):
        leg, place = legs[reached[tied[0]]], len(rows) + 1
        beside = [ties[n][0] for n in (index - 1, index + 1) if 0 <= n < len(ties)]
        rivals = [leg.merits[other] for other in beside if reached[other] == reached[tied[0]]]
        decided_by = _decider(leg, leg.merits[tied[0]], rivals)
        by_number = sorted(tied, key=lambda player: t.entrants[player].number)
        rows += [row(player, place, len(tied) > 1, decided_by) for player in by_number]
    disqualified = [player for player in order if t.entrants[player].status == "disqualified"]
    return rows + [row(player, None, False, None) for player in disqualified]


def _decider(leg: Leg, merit: Merit, rivals: list[Merit]) -> str | None:
    """The last criterion that it took to part this merit from those beside it."""
    parted_at = [
        next(index for index, value in enumerate(merit) if value != rival[index])
        for rival in rivals
    ]
    deepest = max(parted_at, default=0)
    return leg.criteria[deepest] if deepest > leg.criteria.index("score") else None
