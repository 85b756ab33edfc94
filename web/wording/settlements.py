"""How a hand was scored, in sentences."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from domain.events import Settled
from web.formats import number, signed
from web.i18n import N_, Language, translate
from web.wording.hands import OUTCOMES

_LAST_TRICK = {
    "trump": N_("A defender won the last trick with a trump, which wins whatever the points."),
    "plain": N_("A defender won the last trick with a plain card, which wins whatever the points."),
}
_UNPLAYED = {
    "passed_out": N_("All four passed, so nobody scores."),
    "abandoned": N_("The director stopped the hand, so nobody scores."),
    "escaped": N_("The hand ended at the escape, and the other three score nothing."),
}

_Say = Callable[..., str]


def settlement_lines(
    settled: Settled, game: str, names: Sequence[str], language: Language
) -> list[str]:
    """Why the hand scored as it did, with the arithmetic: one plain-text sentence a line."""
    say = partial(translate, language)
    if settled.outcome in _UNPLAYED:
        lines = [say(_UNPLAYED[settled.outcome])]
    else:
        lines = list(_PLAYED_OUT[game](settled, names, say))
    return [*lines, *_fines(settled, names, say)]


def _anshan(settled: Settled, names: Sequence[str], say: _Say) -> Iterator[str]:
    facts = settled.facts
    figures = _figures(settled, names, say)
    yield say(N_("%(soloist)s declared at %(bid)s, so the base score is %(unit)s."), **figures)
    if facts["defender_points"] != facts["trick_points"]:
        yield say(
            N_(
                "By the house rule the buried points count: %(trick_points)s in tricks "
                "+ %(buried_points)s buried = %(defender_points)s."
            ),
            **facts,
        )
    yield say(_points_reached(settled), **figures)
    if facts["last_trick"] in _LAST_TRICK:
        yield say(_LAST_TRICK[str(facts["last_trick"])])
    yield say(
        N_("%(outcome)s: each defender scores %(multiple)s × %(unit)s = %(each)s."), **figures
    )
    yield say(_SOLOIST_SCORES, **figures)


def _points_reached(settled: Settled) -> str:
    if settled.outcome.endswith("kang"):
        return N_("The defenders took %(defender_points)s points; kang needs %(kang_at)s.")
    if settled.outcome == "made":
        return N_(
            "The defenders took %(defender_points)s points, "
            "short of the 105 − %(bid)s = %(set_at)s that sets the contract."
        )
    if settled.outcome == "set":
        return N_(
            "The defenders took %(defender_points)s points: 105 − %(bid)s = %(set_at)s "
            "sets the contract, and kang needs %(kang_at)s."
        )
    if settled.outcome == "shutout":
        return N_("The defenders took no points.")
    return N_("The defenders took %(defender_points)s points, short of the %(kang_at)s for kang.")


def _bendi(settled: Settled, names: Sequence[str], say: _Say) -> Iterator[str]:
    figures = _figures(settled, names, say)
    uncapped = (settled.bid or 0) * int(settled.facts["stake"])
    yield say(
        N_(
            "%(soloist)s was the landlord. The unit is bid %(bid)s × stake %(stake)s = %(product)s."
        ),
        product=uncapped,
        **figures,
    )
    if uncapped != settled.unit:
        yield say(N_("The cap of %(cap)s limits the unit to a third of it, %(unit)s."), **figures)
    yield say(N_("%(name)s went out first."), name=names[int(settled.facts["went_out"])])
    yield say(N_("%(outcome)s: each peasant scores %(multiple)s × %(unit)s = %(each)s."), **figures)
    yield say(_SOLOIST_SCORES, **figures)


_PLAYED_OUT = {"anshan": _anshan, "bendi": _bendi}
_SOLOIST_SCORES = N_("%(soloist)s plays one against three: 3 × %(opposite)s = %(total)s.")


def _figures(settled: Settled, names: Sequence[str], say: _Say) -> dict[str, object]:
    each = settled.multiple * settled.unit
    return {
        **settled.facts,
        "outcome": say(OUTCOMES[settled.outcome]),
        "soloist": names[settled.soloist or 0],
        "bid": settled.bid,
        "unit": settled.unit,
        "multiple": signed(settled.multiple),
        "each": signed(each),
        "opposite": f"({number(-each)})" if each > 0 else number(-each),
        "total": signed(-3 * each),
    }


def _fines(settled: Settled, names: Sequence[str], say: _Say) -> Iterator[str]:
    for escape in settled.escapes:
        seat = escape.seat
        name, paid, score = names[seat], settled.fines[seat], settled.scores[seat]
        yield say(
            N_("%(name)s escaped. The fine is %(times)s × %(unit)s = %(fine)s, paid to nobody."),
            name=name,
            times=escape.times,
            unit=escape.unit,
            fine=escape.fine,
        )
        if paid != escape.fine:
            text = N_("Nobody loses more than %(cap)s in a hand, so the fine is cut to %(paid)s.")
            yield say(text, cap=-score, paid=paid)
        yield say(
            N_("After the fine %(name)s has %(before)s − %(paid)s = %(score)s."),
            name=name,
            before=signed(score + paid),
            paid=paid,
            score=signed(score),
        )
