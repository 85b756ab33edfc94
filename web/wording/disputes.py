"""The words for objections, cases and rulings."""

from domain.reasons import Variation
from web.formats import number
from web.i18n import N_, Language, gettext, translate
from web.wording.hands import HOUSE_RULES, rule_value

PROBLEMS = {
    "not_in_hand": N_("Only the four players of a hand can object to it."),
    "no_such_move": N_("The hand has only %(moves)s moves."),
    "not_a_score": N_("“%(text)s” is not a whole number such as 18 or -6, or it is too large."),
    "protest_window_closed": N_("The time for objections is over. Please speak to a director."),
    "case_already_open": N_("Your objection to this hand is already waiting for a ruling."),
    "too_many_cases": N_("Nobody may object to one hand more than %(most)s times."),
    "too_many_open_cases": N_("You have %(most)s objections waiting. Please wait for a ruling."),
    "too_many_remarks": N_("You have written %(most)s times in 24 hours. Please try again later."),
    "too_many_comments": N_("Nobody may comment on one case more than %(most)s times."),
    "already_said": N_("That comment is already there."),
    "case_decided": N_("The case has been decided, and only directors can add to it."),
    "no_open_case": N_("There is no such open case to dismiss."),
    "hand_is_void": N_("The hand is void, so it has no score to change."),
    "scores_missing": N_("A correction needs all four scores."),
    "scores_do_not_balance": N_("The four scores must add up to 0, but they add up to %(total)s."),
    "scores_unchanged": N_("Those are the scores that the hand already has."),
    "seat_missing": N_("Choose the player whom the ruling is about."),
    "points_missing": N_("A penalty must be at least 1 point."),
    "no_fine_to_waive": N_("That player owes no fine in this hand."),
    "ruling_needs_a_hand": N_("A ruling of that kind is made on a hand."),
    "ruling_not_in_force": N_("That ruling is not in force here, so it cannot be reversed."),
    "has_not_played": N_("That player has no score in this tournament."),
    "no_standings_to_rule_on": N_("The tournament has not started, or it was cancelled."),
    "ruled_meanwhile": N_("Another ruling was made meanwhile. Please look again."),
    "preview_outdated": N_(
        "This was not stored: there has been a ruling or another change since your preview. "
        "Please look again."
    ),
}

RULINGS = {
    "dismiss": N_("Objection dismissed"),
    "correct": N_("Score corrected"),
    "void": N_("Hand voided"),
    "waive_fine": N_("Fine waived"),
    "penalty": N_("Penalty imposed"),
    "reverse": N_("Ruling reversed"),
}
MAKERS = {
    "person": N_("In person"),
    "clock": N_("By the clock"),
    "bot": N_("By a bot"),
    "import": N_("From a file"),
    "system": N_("By the program"),
}
KEY_MOVES = {
    "bid": N_("Won the bidding with %(figure)s"),
    "escape": N_("Escaped, fined %(figure)s"),
    "trick": N_("Won trick %(figure)s"),
    "last_trick": N_("Won the last trick"),
    "went_out": N_("Went out first"),
}
_CHANGES = {
    "more_points": N_("If the defenders had taken five more points: %(value)s"),
    "fewer_points": N_("If the defenders had taken five fewer points: %(value)s"),
    "last_trick_declarer": N_("If the declarer had won the last trick"),
    "last_trick_trump": N_("If a defender had won the last trick with a trump"),
    "last_trick_plain": N_("If a defender had won the last trick with a plain card"),
    "bid": N_("If the bid had been %(value)s"),
    "landlord_out": N_("If the landlord had gone out first"),
    "peasant_out": N_("If a peasant had gone out first"),
    "no_cap": N_("If the score had no cap"),
    "bombs_double": N_("If each bomb (%(value)s played) doubled the score; in this game none does"),
    "fine_waived": N_("If the escape fine of %(value)s were waived"),
}


def change_text(language: Language, change: Variation) -> str:
    if change.rule is None:
        return translate(language, _CHANGES[change.kind], value=number(int(change.value)))
    return translate(
        language,
        "If the house rule “%(rule)s” were “%(value)s”",
        rule=gettext(language, HOUSE_RULES[change.rule]),
        value=rule_value(change.rule, change.value, language),
    )
