"""Random plans, and the random things that directors and players do to a tournament."""

from collections import Counter

from domain.errors import Malformed
from domain.games import GAMES
from domain.reports import Report, Walkout
from tests.tournament_life.given import P
from tournaments.commands import life, paper, play, roster, rounds
from tournaments.commands.disputes import Object, RuleOnHand, RuleOnPlayer
from tournaments.disputes import Decision, Objection
from tournaments.legs import legs_of
from tournaments.plan import Plan, Stage, checked
from tournaments.standings import standings


def random_plan(luck):
    def stage(**fixed):
        return Stage(
            format=luck.choice(["swiss", "swiss", "fixed", "knockout"]),
            rounds=luck.randint(1, 3),
            hands=luck.randint(1, 3),
            scoring=luck.choice(["points", "points", "matchpoints", "mean"]),
            **fixed,
        )

    while True:
        final = [stage(cut=luck.choice([4, 6, 8]), carry_over=luck.random() < 0.3)]
        terms = {
            "game": luck.choice(["anshan", "anshan", "bendi"]),
            "stages": (stage(), *(final if luck.random() < 0.5 else ())),
            "min_players": luck.choice([4, 8]),
            "max_players": luck.choice([9, 12, 2000]),
            "odd_players": luck.choice(["fill", "byes"]),
            "make_up_score": luck.choice([0, -5]),
            "check_in_minutes": luck.choice([0, 0, 30]),
            "round_minutes": luck.choice([None, 10]),
            "break_seconds": luck.choice([0, 60]),
            "venue": luck.choice(["online", "online", "hall"]),
            "automatic": luck.random() < 0.6,
            "tie_breaks": luck.choice([(), ("opponents", "table_wins", "fewest_escapes")]),
        }
        try:
            checked(Plan(name="赛", **terms))
        except Malformed:
            continue
        return terms


def random_report(t, luck):
    sheet = GAMES[t.plan.game].scoresheet(t.plan.rules)
    escapes = (Walkout(luck.randrange(4), True),) if luck.random() < 0.1 else ()
    if sheet.passed_out and luck.random() < 0.15:
        return Report(escapes=escapes, passed_out=True)
    answers = {"seat": range(4), "points": range(0, 101, 5)}
    facts = {one.name: luck.choice(one.words or answers[one.kind]) for one in sheet.questions}
    return Report(luck.randrange(4), luck.choice(sheet.bids), facts, escapes)


def random_entry(t, luck):
    """What a player or the desk might send about an unfinished table of a hall."""
    live = t.live_round
    table, report = luck.choice(live.unfinished()), random_report(t, luck)
    after = max(len(table.results) - (luck.random() < 0.1), 0)
    seen = (live.number, table.number, luck.choice(table.seats), after)
    if luck.random() < 0.3:
        reports = (report, random_report(t, luck))[: luck.randint(0, 2)]
        return paper.EnterSlip(*seen[:2], P[0], after, reports, luck.random() < 0.2)
    if table.claim is None or luck.random() < 0.2:
        return paper.ClaimHand(*seen, report)
    number = table.claim.number
    return luck.choice([paper.ConfirmHand(*seen, number), paper.DisputeHand(*seen, number, report)])


def random_command(t, luck, crowd, is_bot=lambda number: True):
    """Usually sensible, sometimes stale or absurd. `crowd` is how many people the club has."""
    number = luck.randint(1, crowd)
    someone = luck.choice([P[number], *t.entrants])
    pair = (someone, luck.choice([P[1], *t.entrants]))
    round = max(len(t.rounds) - (luck.random() < 0.1), 0)
    table, revision = luck.randint(1, 3), t.revision - (luck.random() < 0.1)
    results = [result for each in t.rounds for _, result in each.results()]
    result = luck.choice(results) if results else None
    decision = Decision(
        kind=luck.choice(["dismiss", "correct", "void", "waive_fine", "penalty", "reverse"]),
        reason="理由",
        after=len(t.docket.rulings),
        case=luck.choice([None, *(case.number for case in t.docket.cases)]),
        scores=(9, -3, -3, -3),
        seat=luck.randrange(4),
        points=2,
        reverses=luck.randint(1, len(t.docket.rulings) + 1),
        report=random_report(t, luck) if luck.random() < 0.4 else None,
    )
    enter = (P[number], f"选手{number}", is_bot(number), luck.random() < 0.7)
    options = [
        *[roster.Enter(*enter, substitute=luck.random() < 0.15, words=str(luck.random()))] * 3,
        *[random_departure(t, luck, someone)] * 2,
        *(roster.CheckIn(someone), roster.Reinstate(someone)),
        *(life.Start(), life.Pause(), life.Resume(), life.Resume(), life.Finalise()),
        life.SetAutomatic(not t.automatic),
        *(rounds.KeepApart(pair), rounds.Pin(someone, luck.choice([None, table]))),
        *(rounds.SwapInDraft(revision, pair), rounds.PublishRound(revision)),
        *(rounds.CloseRound(round), play.AddTime(round, table, 5)),
        play.CallTime(round, luck.choice([None, table, table])),
        play.CorrectSeats(round, pair, "坐错", t.rounds[-1].corrected if t.rounds else 0),
        RuleOnPlayer(someone, P[0], decision),
    ]
    if result:
        options += [RuleOnHand(result.hand, P[0], decision)] * 2
        options.append(Object(result.hand, luck.choice(result.players), Objection("不对")))
    if t.live_round and t.live_round.in_hall and t.live_round.unfinished():
        options += [random_entry(t, luck) for _ in range(8)]
    if luck.random() < 0.1:
        options += [paper.StopTables(round), life.Cancel("停电"), rounds.EndPlay(round)]
    return luck.choice(options)


def random_departure(t, luck, player):
    how, slip = (
        luck.choice(["withdrawn", "no_show", "disqualified"]),
        roster.awaited_slip(t, player),
    )
    return roster.Leave(player, how, "故" * (how == "disqualified"), slip and slip.boards_done)


def directors_next_step(t):
    """What a director who just wants it finished would do."""
    if t.paused_at is not None:
        return life.Resume()
    if cases := t.docket.open_cases():
        dismissal = Decision("dismiss", "无据", len(t.docket.rulings), cases[0].number)
        return RuleOnHand(cases[0].hand, P[0], dismissal)
    if (live := t.live_round) and live.in_hall and (tables := live.unfinished()):
        return paper.EnterSlip(
            live.number, tables[0].number, P[0], len(tables[0].results), (), True
        )
    if t.held:
        return life.Start() if life.head_count(t) >= t.plan.min_players else life.Cancel("人少")
    return None if t.automatic or t.status == "cancelled" else life.SetAutomatic(True)


def counted_totals(t):
    totals = Counter()
    for round in t.rounds:
        for _, result in round.results():
            if result.open and result.counted:
                totals.update(dict(zip(result.players, result.counted, strict=True)))
    return dict(totals)


def assert_sound(t):
    if live := t.live_round:
        seated = [player for table in live.tables for player in table.seats] + list(live.byes)
        holding = [p for table in live.tables if table.in_play for p in table.in_play.dealt_to]
        assert len(set(seated)) == len(seated), "someone is at two tables"
        assert len(set(holding)) == len(holding), "someone holds two hands"
        dealing = [table for table in live.tables if live.deals_more(table)]
        assert all(t.entrants[p].status == "playing" for table in dealing for p in table.seats)
    if t.draft:
        drafted = [player for seats in t.draft.tables for player in seats] + list(t.draft.byes)
        assert len(set(drafted)) == len(drafted)
        assert all(t.entrants[player].status == "playing" for player in drafted)
    hands = [result.hand for round in t.rounds for _, result in round.results()]
    assert len(set(hands)) == len(hands), "a hand counts twice"
    for round in t.rounds:
        for table in round.tables:
            assert not round.closed or all(result.open for result in table.results)
            assert table.boards_done <= round.terms.hands
        if round.terms.duplicate:
            sat = Counter((p, r.board) for _, r in round.results() for p in r.players)
            assert max(sat.values(), default=1) == 1, "someone played a board twice"
    legs, rows = legs_of(t), standings(t)
    places = [row.place for row in rows if row.place]
    assert places == sorted(places) and places[:1] in ([], [1])
    for row in rows:
        assert t.entrants[row.player].ranked
        assert sum(line.value for line in legs[row.leg].lines(row.player)) == row.score
