"""The words on a drawn table, and for each move made at it."""

from typing import Any

from domain.actions import Bid, Bury, NameTrump, Pass, Play
from domain.cards import DECK
from domain.events import Abandoned, Event, Move
from web.frames import Frame
from web.i18n import N_, Language, gettext, translate, translated
from web.wording.hands import KINDS, OPPONENTS, SOLOISTS, SUITS, card_name

# The browser fills the `%(name)s` fields.
_LABELS = {
    "no_bid": N_("No bid"),
    "pass": N_("Pass"),
    "bid": N_("Bid %(amount)s"),
    "kitty": N_("Kitty"),
    "buried": N_("Buried"),
    "trumps": N_("Trumps"),
    "defender_points": N_("Defenders"),
    "trick": N_("Trick %(number)s"),
    "won": N_("Wins"),
    "won_points": N_("Wins %(points)s"),
    "alarm": N_("Alarm"),
    "escaped": N_("Escaped"),
    "to_act": N_("To act"),
    "held": N_("Cards held: %(count)s"),
    "hidden": N_("Face down"),
}


def table_words(game: str, language: Language) -> dict[str, Any]:
    """All that `static/table/table.js` needs to draw a frame."""
    sides = {"soloist": SOLOISTS[game], "opponent": OPPONENTS[game]}
    return {
        **translated(language, _LABELS | sides),
        "kinds": translated(language, KINDS),
        "suits": translated(language, SUITS),
        "cards": {card: card_name(card, language) for card in DECK},
    }


def move_text(event: Event, after: Frame, language: Language) -> str:
    """What was done, without the name of who did it or the cards played."""
    if isinstance(event, Abandoned) and not event.director:
        return gettext(language, "Stopped because the club was restored from a backup")
    if isinstance(event, Abandoned):
        return translate(language, "Stopped by the director: %(reason)s", reason=event.reason)
    if not isinstance(event, Move):
        return gettext(language, "The cards are dealt")
    match event.action():
        case Bid(amount=amount):
            return translate(language, _LABELS["bid"], amount=amount)
        case Pass():
            return gettext(language, _LABELS["pass" if after.spots[event.seat] else "no_bid"])
        case Bury():
            return gettext(language, "Buries six cards")
        case NameTrump(suit=suit):
            return translate(language, "%(suit)s are trumps", suit=gettext(language, SUITS[suit]))
        case Play():
            spot = after.spots[event.seat]
            return gettext(language, KINDS[spot.kind]) if spot and spot.kind else ""
        case _:
            return gettext(language, _LABELS["escaped"])
