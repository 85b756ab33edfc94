"""The standings and every open result as tables, in the reader's language."""

from collections.abc import Iterator
from functools import partial

from application.club import Club
from application.publishing.spreadsheets import Cell, Sheet
from domain.seats import SEATS
from tournaments.scoring import Score
from tournaments.standings import standings
from tournaments.state import Tournament
from web.i18n import N_, Language, gettext, translate
from web.tournaments.parts import figure
from web.tournaments.results import ResultView, results_in
from web.wording.hands import OUTCOMES, SOLOISTS
from web.wording.results import SOURCES
from web.wording.tournaments import ENTRANT_STATUSES, TIE_BREAKS


def standings_sheet(t: Tournament, language: Language) -> Sheet:
    say = partial(translate, language)
    headings = [
        *map(say, (N_("Place"), N_("Entry no."), N_("Name"), N_("Total score"))),
        *(say(N_("Round %(number)s"), number=round.number) for round in t.rounds),
        *(say(TIE_BREAKS[name]) for name in t.plan.tie_breaks),
        *map(say, (N_("Prize"), N_("Remarks"))),
    ]
    rows: list[list[Cell]] = [
        [
            row.place,
            row.number,
            row.handle,
            *(_number(score) for score in (row.score, *row.rounds, *row.tie_breaks)),
            None if t.status in ("running", "cancelled") else row.prize,
            None if row.status == "playing" else say(ENTRANT_STATUSES[row.status]),
        ]
        for row in (standings(t) if t.rounds else ())
    ]
    return Sheet(say(N_("Standings")), headings, rows)


def results_sheet(club: Club, t: Tournament, language: Language) -> Sheet:
    say = partial(translate, language)
    compared = any(round.terms.duplicate for round in t.rounds)
    of_a_seat = [N_("Name"), N_("Hand score"), *[N_("Duplicate score")] * compared]
    headings = [
        *map(say, (N_("Round"), N_("Table"), N_("Hand no."), SOLOISTS[t.plan.game])),
        *map(say, (N_("Winning bid"), N_("Outcome"))),
        *(
            f"{say(N_('Seat %(seat)s'), seat=seat)} {say(heading)}"
            for seat in SEATS
            for heading in of_a_seat
        ),
        *map(say, (N_("Escaped players"), N_("How it came in"), N_("Remarks"), N_("Hand id"))),
    ]
    rows = [
        [round.number, *_result(result, compared, language)]
        for round in t.rounds
        for result in results_in(club, t, round, [one for one in round.results() if one[1].open])
    ]
    return Sheet(say(N_("Results")), headings, rows)


def _result(result: ResultView, compared: bool, language: Language) -> Iterator[Cell]:
    yield from (result.table, result.board)
    yield None if result.soloist is None else result.seats[result.soloist].handle
    yield from (result.bid, gettext(language, OUTCOMES[result.outcome]))
    for share in result.seats:
        yield from (share.handle, share.points, *[share.value.rounded] * compared)
    yield ", ".join(share.handle for share in result.seats if share.escaped) or None
    yield gettext(language, SOURCES[result.source])
    ruled = N_("Voided") if result.void else N_("Corrected") if result.corrected else None
    yield ruled and gettext(language, ruled)
    yield result.hand


def _number(score: Score | None) -> Cell:
    return score if score is None or isinstance(score, int) else figure(score).rounded
