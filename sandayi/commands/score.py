from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from typer import Exit

from application.records.reader import Place, read_file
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
from web.wording.settlements import settlement_lines

_TALLY = N_(
    "Finished: %(finished)s. Unfinished: %(unfinished)s. "
    "Illegal: %(illegal)s. Malformed: %(malformed)s."
)


def score(file: RecordFile, json: Json = False, lang: Lang = LOCALE_LANGUAGE) -> None:
    """Judge hand records without storing them, and explain each score."""
    tally = Counter(dict.fromkeys(("finished", "unfinished", "illegal", "malformed"), 0))
    with open_input(file) as opened:
        for place, record in read_file(opened):
            summary, lines = _judged(place, record, lang)
            tally[summary["status"]] += 1
            if json:
                print_json(summary)
            else:
                print("\n  ".join(lines))
    if not tally.total():
        note(translate(lang, NO_RECORDS))
    elif tally.total() > 1 and not json:
        print(translate(lang, _TALLY, **tally))
    raise Exit(UNUSABLE if tally["malformed"] else FAULT_FOUND if tally["illegal"] else 0)


def _judged(
    place: Place, record: Record | Malformed, lang: Language
) -> tuple[dict[str, Any], Iterator[str]]:
    """The verdict for `--json`, and its lines for people."""
    if isinstance(record, Malformed):
        message = explain_at(record, place, lang)
        return {"status": "malformed", "message": message}, iter([message])
    verdict = judge(record)
    if verdict.refusal:
        message = explain_at(verdict.refusal, place, lang)
        return verdict.summary() | {"message": message}, iter([message])
    if settled := verdict.hand.settlement:
        return verdict.summary(), _settlement(place, record, settled, lang)
    unfinished = Problem("hand_unfinished", turn=verdict.hand.phase.turn)
    return verdict.summary(), iter([explain_at(unfinished, place, lang)])


def _settlement(place: Place, record: Record, settled: Settled, lang: Language) -> Iterator[str]:
    say, game = partial(translate, lang), record.deal.game
    names = names_in(record, lang)
    yield say(
        N_("record %(number)s, line %(line)s: %(game)s, %(outcome)s"),
        number=place.number,
        line=place.line,
        game=say(GAMES[game]),
        outcome=say(OUTCOMES[settled.outcome]),
    )
    yield from settlement_lines(settled, game, names, lang)
    scores = (f"{name} {signed(score)}" for name, score in zip(names, settled.scores, strict=True))
    yield say(N_("Scores: %(scores)s"), scores=" | ".join(scores))
