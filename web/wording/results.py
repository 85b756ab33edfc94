"""The words for hands played with real cards."""

from web.i18n import N_
from web.wording.hands import SOLOISTS as SOLOISTS

PROBLEMS = {
    "fact_missing": N_("Still to fill in: %(fact)s."),
    "fact_not_allowed": N_("%(fact)s: “%(text)s” is not possible. The choices are %(allowed)s."),
    "fact_not_a_number": N_("%(fact)s: “%(text)s” is not a whole number."),
    "unknown_fact": N_("This game asks for %(known)s, and not for “%(name)s”."),
    "points_out_of_range": N_("%(fact)s must be from 0 to %(most)s."),
    "points_not_in_fives": N_("%(fact)s cannot be %(points)s: card points come in fives."),
    "points_beyond_the_deck": N_(
        "Tricks and buried cards make %(total)s points; the deck has 100."
    ),
    "cannot_pass_out": N_("No hand of this game is passed out: the first speaker must bid."),
    "passed_out_has_facts": N_("A hand that was passed out has no bid and no play."),
    "escape_after_pass_out": N_("In a hand that was passed out, any escape was in the bidding."),
    "escaped_twice": N_("A seat escapes at most once a hand."),
    "escapes_unreadable": N_("“%(text)s” is no escape. Type the seat, with * if in the bidding."),
    "slip_has_a_gap": N_("This line is empty, but a later one is not."),
    "redeal_missing": N_("It was dealt again: after the -, type the result of the new deal."),
    "slip_has_faults": N_("Nothing was saved. Please look at hand %(boards)s."),
    "slip_is_empty": N_("Type at least one hand, or tick that the table played no more."),
    "bad_report": N_("Report %(line)s: %(why)s"),
    "not_a_hall_event": N_("This event is played online, so nobody enters its results."),
    "not_at_table": N_("Only this table's players and the desk can enter its results."),
    "slip_sealed": N_(
        "You are in this event, so other tables' slips are sealed from you until the round is "
        "closed. Their players or a director who is not playing must enter them."
    ),
    "entered_meanwhile": N_(
        "This was not stored: someone has entered or changed this hand meanwhile. "
        "Please look again."
    ),
    "no_hand_left": N_("Table %(table)s has no more hands to enter."),
    "changed_too_often": N_("An entry can be changed %(most)s times. Please go to the desk."),
    "other_side_confirms": N_("A player of the other side must answer this entry."),
    "versions_agree": N_("Your version is the same. Change what was wrong."),
    "withdraw_at_the_desk": N_("Your table's results are not all in. To leave now, tell the desk."),
    "hands_played_needed": N_(
        "Table %(table)s is not done. Say how many hands this player played there."
    ),
    "hands_played_differ": N_(
        "Hands that this player played: %(played)s. Entered for table %(table)s: %(entered)s. "
        "These must agree before they leave, because later hands go to the stand-in."
    ),
    "entries_waiting": N_(
        "First open the slip of table %(tables)s: an entry there is unconfirmed."
    ),
    "not_entered_by_facts": N_("Only a hand played with real cards has facts to correct."),
    "facts_unchanged": N_("Those are the facts that the hand already has."),
    "hand_has_no_cards": N_("This hand was played with real cards, and has no record of them."),
    "has_a_record": N_("This hand already has a record."),
    "one_record_needed": N_("Give exactly one hand record."),
    "record_of_another_game": N_("That record is of the other game."),
    "record_of_another_deal": N_("The record's cards or first bidder are not board %(board)s's."),
    "record_stops_early": N_("The record stops before the hand ends."),
    "record_differs": N_(
        "%(fact)s: the record gives %(played)s, but %(entered)s was entered. If the record is "
        "right, a director must correct the result first."
    ),
}

FACTS = {
    "soloist": N_("Declarer or landlord"),
    "bid": N_("Winning bid"),
    "trick_points": N_("Defenders' points"),
    "last_trick": N_("Last trick won by"),
    "buried_points": N_("Points buried"),
    "went_out": N_("Went out first"),
    "escapes": N_("Escaped players"),
}
SEAT_FACTS = ("went_out",)  # Shown as the name of whoever has the seat.
HINTS = {
    "trick_points": N_("In the tricks that they won."),
    "buried_points": N_("Only if a defender won the last trick."),
}
ANSWERS = {
    "declarer": N_("The declarer"),
    "plain": N_("A defender, with a plain card"),
    "trump": N_("A defender, with a trump"),
}
SOURCES = {
    "online": N_("Played online"),
    "imported": N_("From a file"),
    "confirmed": N_("Confirmed by an opponent"),
    "desk": N_("Entered at the desk"),
    "disputed": N_("Disputed at the table"),
}

CODED_PARAMETERS = {"fact": FACTS, "played": ANSWERS, "entered": ANSWERS}
