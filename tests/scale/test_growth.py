"""In the benchmark's club, no look-up reads a table that grows with the hands."""

import re
from collections import defaultdict
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event

from application.audit.verify import verify_store
from benchmarks.scale import past, scribe
from domain.players import player_id
from projections.finding import HandSearch
from sandayi.wiring import open_club

KEENEST = player_id(past.handles(1)[0])


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grown")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scribe, "POOL", 10)
        past.build(folder, 2 * past.HANDS_A_WEEK, seed=1)
    with open_club(folder) as club:
        yield club


@contextmanager
def plans(engine):
    """The steps of SQLite's plan for each query that is run meanwhile."""
    steps = []

    def explain(db, _cursor, statement, parameters, *_):
        with closing(db.connection.cursor()) as cursor:
            steps.extend(
                r[-1] for r in cursor.execute("EXPLAIN QUERY PLAN " + statement, parameters)
            )

    event.listen(engine, "before_cursor_execute", explain)
    yield steps
    event.remove(engine, "before_cursor_execute", explain)


def test_the_benchmarks_club_passes_the_audit(grown):
    report = verify_store(grown.databases.folder)
    assert (report.faults, report.hands, report.tournaments) == ([], 800, 6)


def test_look_ups_use_an_index_and_never_rank_or_add_up_a_table(grown):
    reads, series = grown.reads, grown.reads.series.ids()[0]
    with plans(grown.databases.views) as steps:
        reads.careers.of(KEENEST, "anshan")
        reads.ledger.ranks_of(KEENEST)
        reads.finder.page(HandSearch(player=KEENEST))
        for page in (1, 2):
            reads.statements.lines(KEENEST, "anshan", page)
            reads.ledger.leaderboard("anshan", page, size=5)
            reads.series.season(series, page)
            reads.cases.page(False, KEENEST, page)
            reads.tournaments.played_by(KEENEST, page)
            reads.tournaments.in_series(series, page)
            reads.tournaments.in_period("past", page)
        reads.tournaments.starting_since(0)
    assert any("view_stretches" in step for step in steps)
    assert [step for step in steps if re.search(r"SCAN (view_|\(subquery)|GROUP BY", step)] == []


def test_a_statement_runs_down_from_the_total_across_its_pages(grown):
    pages = [grown.reads.statements.lines(KEENEST, "anshan", page) for page in range(1, 9)]
    lines = [line for page in pages for line in page.items]
    assert [page.more for page in pages] == [len(lines) > 50 * page.page for page in pages]
    assert len(lines) > 50
    assert lines[0].total == grown.reads.ledger.ranks_of(KEENEST)[0].points
    assert [line.total - line.points for line in lines] == [line.total for line in lines[1:]] + [0]


def test_a_season_adds_up_its_events_places(grown):
    reads = grown.reads
    for series in reads.series.ids():
        places = defaultdict(list)
        for t in reads.tournaments.in_series(series).items:
            for row in reads.standings.all(t.id):
                places[row.player].append((row.place, t.players - row.place + 1))
        assert {
            row.player: (row.points, row.events, row.best_place)
            for row in reads.series.season(series).items
        } == {
            player: (sum(points for _, points in own), len(own), min(own)[0])
            for player, own in places.items()
        }
