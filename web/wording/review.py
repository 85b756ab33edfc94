"""The words for a review."""

from collections.abc import Sequence

from msgspec import Struct

from domain.anshan.review import Mistake, Review, outcomes_worth
from domain.events import HouseRules, Settled
from web.formats import signed
from web.i18n import N_, Language, gettext, translate
from web.wording.hands import OUTCOMES, card_name

PROBLEMS = {
    "not_reviewable": N_("Only Anshan hands with a card-by-card record can be reviewed."),
    "reviews_busy": N_("%(most)s hands are waiting to be reviewed. Try again in a few minutes."),
    "review_failed": N_("The review could not be finished. Ask for it again."),
}


class ReviewWords(Struct, frozen=True):
    """Tells a review in outcomes, as players do: a bare score is easily taken for card points."""

    review: Review
    rules: HouseRules
    settled: Settled
    names: Sequence[str]
    language: Language

    def verdict(self) -> list[str]:
        """What best play would have brought, and the card on which the hand turned."""
        start, decisive = self.review.exact_from, self.review.decisive
        if start is None:
            return []
        if not self.review.mistakes:
            return [translate(self.language, "No card in those tricks changed the result.")]
        if decisive:
            turn = N_("The hand turned in trick %(trick)s, when %(name)s played the %(played)s.")
            lines = [translate(self.language, turn, **self._particulars(decisive))]
        else:
            lines = [
                translate(
                    self.language, "No card in those tricks changed who won, only by how much."
                )
            ]
        if first := next((one for one in self.review.mistakes if one.trick >= start), None):
            best = N_("Best play from trick %(trick)s gives: %(result)s.")
            lines += [translate(self.language, best, trick=start, result=self._worth(first.before))]
        return lines

    def scope(self) -> str:
        """How far the verdict reaches, and what it assumes."""
        if self.review.exact_from is None:
            return translate(self.language, "No whole trick was reviewed.")
        return translate(
            self.language,
            "Exact from trick %(trick)s on, assuming that all four see every card and play best.",
            trick=self.review.exact_from,
        )

    def mistake(self, mistake: Mistake) -> str:
        return translate(
            self.language,
            "Trick %(trick)s: %(name)s played the %(played)s, which turned %(before)s into "
            "%(after)s. The %(better)s was best.",
            **self._particulars(mistake),
        )

    def _particulars(self, mistake: Mistake) -> dict[str, object]:
        return {
            "trick": mistake.trick,
            "name": self.names[mistake.seat],
            "played": card_name(mistake.played, self.language),
            "better": card_name(mistake.better, self.language),
            "before": self._worth(mistake.before),
            "after": self._worth(mistake.after),
        }

    def _worth(self, score: int) -> str:
        assert self.settled.bid is not None, "a card was played, so someone declared"
        outcomes = outcomes_worth(score, self.rules, self.settled.bid)
        return translate(
            self.language,
            "%(outcome)s (declarer %(score)s)",
            outcome="/".join(gettext(self.language, OUTCOMES[one]) for one in outcomes),
            score=signed(score),
        )
