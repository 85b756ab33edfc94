"""The words for a review."""

from collections.abc import Sequence

from domain.anshan.review import Mistake, Review
from web.formats import signed
from web.i18n import N_, Language, translate
from web.wording.hands import card_name

PROBLEMS = {
    "not_reviewable": N_("Only Anshan hands with a card-by-card record can be reviewed."),
    "reviews_busy": N_("%(most)s hands are waiting to be reviewed. Try again in a few minutes."),
    "review_failed": N_("The review could not be finished. Ask for it again."),
}


def scope_text(review: Review, language: Language) -> str:
    """How far the verdict reaches, and what it assumes."""
    if review.exact_from is None:
        return translate(language, "No whole trick was reviewed.")
    return translate(
        language,
        "Exact from trick %(trick)s on, assuming that all four see every card and play best.",
        trick=review.exact_from,
    )


def mistake_text(mistake: Mistake, names: Sequence[str], language: Language) -> str:
    return translate(
        language,
        "Trick %(trick)s: %(name)s played the %(played)s, which took the declarer from "
        "%(before)s to %(after)s. The %(better)s was best.",
        trick=mistake.trick,
        name=names[mistake.seat],
        played=card_name(mistake.played, language),
        better=card_name(mistake.better, language),
        before=signed(mistake.before),
        after=signed(mistake.after),
    )
