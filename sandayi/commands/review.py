import sys
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from msgspec import to_builtins
from typer import Exit, Option

from application.records.reader import Place, read_file
from application.review.timed import BUDGET_SECONDS, review_within
from domain.anshan import ANSHAN
from domain.anshan.review import Review
from domain.errors import Malformed, Problem
from domain.events import Settled
from domain.record import Record
from domain.verdict import judge
from sandayi.console import FAULT_FOUND, UNUSABLE, note, open_input, print_json
from sandayi.options import LOCALE_LANGUAGE, Json, Lang, RecordFile
from web.formats import signed
from web.i18n import N_, Language, translate
from web.wording.hands import GAMES, OUTCOMES
from web.wording.records import NO_RECORDS, explain_at, names_in
from web.wording.review import ReviewWords

Seconds = Annotated[
    int, Option("--seconds", min=1, max=3600, metavar="N", help="The most time for each hand.")
]


def review(
    file: RecordFile,
    json: Json = False,
    seconds: Seconds = int(BUDGET_SECONDS),
    lang: Lang = LOCALE_LANGUAGE,
) -> None:
    """Solve Anshan hands with the cards open, and show each card that changed the result."""
    statuses = set()
    with open_input(file) as opened:
        for place, record in read_file(opened):
            if isinstance(record, Malformed):
                note(explain_at(record, place, lang))
                statuses.add(UNUSABLE)
                continue
            verdict = judge(record)
            statuses.add(FAULT_FOUND if verdict.refusal else 0)
            if verdict.refusal:
                note(explain_at(verdict.refusal, place, lang))
            elif record.deal.game != ANSHAN.id:
                note(explain_at(Problem("not_reviewable"), place, lang))
            elif (settled := verdict.hand.settlement) is None:
                unfinished = Problem("hand_unfinished", turn=verdict.hand.phase.turn)
                note(explain_at(unfinished, place, lang))
            else:
                found = review_within(record.deal, record.actions, seconds)
                if json:
                    print_json(to_builtins(found) | {"record": place.number})
                else:
                    print("\n  ".join(_lines(place, record, settled, found, lang)))
                sys.stdout.flush()  # The next hand may take a while.
    if not statuses:
        note(translate(lang, NO_RECORDS))
    raise Exit(max(statuses, default=0))


def _lines(
    place: Place, record: Record, settled: Settled, found: Review, lang: Language
) -> Iterator[str]:
    say, names = partial(translate, lang), names_in(record, lang)
    heading = N_("record %(number)s, line %(line)s: %(game)s, %(outcome)s")
    game, outcome = say(GAMES[ANSHAN.id]), say(OUTCOMES[settled.outcome])
    yield say(heading, number=place.number, line=place.line, game=game, outcome=outcome)
    if settled.soloist is not None and (score := found.values[-1]) is not None:
        text = N_("%(name)s declared and scored %(score)s, before any fine.")
        yield say(text, name=names[settled.soloist], score=signed(score))
    words = ReviewWords(found, record.deal.rules, settled, names, lang)
    yield words.scope()
    yield from words.verdict()
    yield from map(words.mistake, found.mistakes)
