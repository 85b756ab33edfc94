"""The words for the director's form, console and log."""

from web.i18n import N_

PROBLEMS = {
    "number_needed": N_("Please type a whole number from %(least)s to %(most)s."),
    "choice_needed": N_("Please choose one of the options."),
    "date_needed": N_("Please give a date such as 2027-01-09."),
    "time_needed": N_("Please give a time such as 14:00."),
    "start_too_far": N_("The start can be at most %(years)s years from now."),
    "too_many_prizes": N_("There can be prizes for at most %(most)s places."),
    "form_already_used": N_(
        "This form has already announced an event. Send it again to announce another."
    ),
    "edited_meanwhile": N_(
        "Someone else has changed this since you opened it, so nothing was saved."
    ),
    "withdrawal_has_no_reason": N_(
        "A withdrawal takes no reason: whatever is in the event's record becomes public."
    ),
    "nobody_chosen": N_("Tick at least one player first."),
    "bots_added_meanwhile": N_("Bots were added just now, so no more were added."),
}

LABELS = {
    "name": N_("Name of the event"),
    "game": N_("Game to play"),
    "venue": N_("How the hands are played"),
    "date": N_("Date"),
    "time": N_("Starting time"),
    "every": N_("Repeat"),
    "interval": N_("Interval"),
    "until": N_("Last date"),
    "format": N_("Seating system"),
    "rounds": N_("Number of rounds"),
    "hands": N_("Hands a round"),
    "scoring": N_("Scoring method"),
    "cut": N_("Players who qualify"),
    "carry_over": N_("Earlier scores"),
    "automatic": N_("Who moves the event on"),
    "min_players": N_("Fewest players"),
    "max_players": N_("Most players"),
    "registration_minutes": N_("Registration opens ahead by"),
    "registration_unit": N_("Unit"),
    "check_in_minutes": N_("Check-in opens, minutes before"),
    "odd_players": N_("If the last table is not full"),
    "bye_score": N_("Score for a bye"),
    "late_entry": N_("Entering after the start"),
    "make_up_score": N_("Score for a missed round"),
    "round_minutes": N_("Minutes a round"),
    "break_seconds": N_("Seconds between rounds"),
    "move_seconds": N_("Seconds a move"),
    "grace_seconds": N_("Seconds to reconnect"),
    "protest_minutes": N_("Minutes for objections"),
    "prizes": N_("Prizes by place"),
    "description": N_("Notes for players"),
}

# A title and a line about it.
PRESETS = {
    "swiss_final": (N_("Swiss and a final"), N_("5 rounds of 8 hands, then a final table")),
    "swiss": (N_("Swiss only"), N_("5 rounds of 8 hands")),
    "fixed": (N_("Small field"), N_("4 rounds on a fixed schedule")),
    "duplicate": (N_("Duplicate event"), N_("The same deals at every table")),
    "knockout": (N_("Knockout cup"), N_("The top two of a table go on")),
    "trial": (N_("Short trial"), N_("2 rounds of 2 hands")),
}

REPEATS = {
    "once": N_("Once"),
    "week": N_("Weekly"),
    "month": N_("Monthly"),
    "day": N_("Daily"),
}

AMONG = {
    "all": N_("Everyone"),
    "unchecked": N_("Not checked in"),
    "waiting": N_("On the waiting list"),
    "left": N_("Out of the event"),
}

NEXT = {
    "open_registration": N_("Registration has yet to open"),
    "open_check_in": N_("Players are registering"),
    "start": N_("Waiting for the start"),
    "missed_start": N_("The start was missed while the server was off"),
    "draw": N_("The seating is being drawn"),
    "publish": N_("The seating for round %(coming)s is ready"),
    "play": N_("Round %(round)s is being played"),
    "close_round": N_("Every table has finished round %(round)s"),
    "resume": N_("Play is paused"),
    "rule": N_("Objections are waiting for a ruling"),
    "protest": N_("Play is over, and players may still object"),
    "finalise": N_("The result can be made final"),
    "nothing": N_("Nothing is left to do"),
}

BY_ITSELF = {
    "open_registration": N_("Registration opens by itself: %(when)s."),
    "open_check_in": N_("Check-in opens by itself: %(when)s."),
    "start": N_("It starts by itself: %(when)s."),
    "publish": N_("It is published by itself: %(when)s."),
    "play": N_("Time is up at %(when)s, and each table then finishes its hand."),
    "protest": N_("The result becomes final by itself: %(when)s."),
}

BUTTONS = {
    "open_registration": N_("Open registration now"),
    "open_check_in": N_("Open check-in now"),
    "start": N_("Start now"),
    "publish_round": N_("Publish the seating"),
    "close_round": N_("Close the round"),
    "resume": N_("Resume play"),
    "finalise": N_("Make the result final"),
}

STEPS = {
    "announced": N_("The event was announced."),
    "replanned": N_("The terms or the time were changed."),
    "registration_opened": N_("Registration opened."),
    "check_in_opened": N_("Check-in opened."),
    "start_held": N_("The start was missed, and waits for the director."),
    "started": N_("Play began. Players: %(count)s."),
    "automatic": N_("The event now moves on by itself."),
    "manual": N_("The event now waits for the director at each step."),
    "entered": N_("%(name)s entered."),
    "waiting": N_("%(name)s joined the waiting list."),
    "substitute": N_("%(name)s entered as a substitute."),
    "promoted": N_("%(name)s moved up from the waiting list."),
    "checked_in": N_("%(name)s checked in."),
    "withdrawn": N_("%(name)s withdrew."),
    "no_show": N_("%(name)s did not turn up."),
    "disqualified": N_("%(name)s was disqualified."),
    "pinned": N_("%(name)s was pinned to table %(table)s."),
    "unpinned": N_("%(name)s is no longer pinned."),
    "kept_apart": N_("%(name)s and %(other)s are to be kept apart."),
    "may_meet": N_("%(name)s and %(other)s may meet again."),
    "drafted": N_("A draft seating was drawn."),
    "swapped": N_("%(name)s and %(other)s were swapped in the draft."),
    "round_started": N_("Round %(round)s began."),
    "seat_filled": N_("%(name)s took an empty seat at table %(table)s."),
    "seats_corrected": N_("%(name)s and %(other)s were found in each other's seats."),
    "time_added": N_("Table %(table)s was given %(minutes)s min more."),
    "tables_stopped": N_("Played no more: table %(tables)s."),
    "time_called": N_("Told to finish the hand: table %(tables)s."),
    "abandoned": N_("A hand at table %(table)s was stopped with no score."),
    "paused": N_("Play was paused."),
    "resumed": N_("Play went on, and the time lost was given back."),
    "secret_renewed": N_("The club was restored, and later deals got a new secret."),
    "round_closed": N_("The round was closed."),
    "play_ended": N_("Play ended, with a provisional result."),
    "case_opened": N_("Objection %(number)s was made."),
    "ruled": N_("Ruling %(number)s was given."),
    "finalised": N_("The result was made final."),
}
