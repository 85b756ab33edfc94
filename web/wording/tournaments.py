"""The words for tournaments. Templates have each table of names as a filter: `status_name`..."""

from web.i18n import N_

STATUSES = {
    "scheduled": N_("Announced"),
    "registration": N_("Registration open"),
    "check_in": N_("Check-in open"),
    "running": N_("On now"),
    "provisional": N_("Provisional result"),
    "final": N_("Final result"),
    "amended": N_("Amended result"),
    "cancelled": N_("Cancelled"),
}

ENTRANT_STATUSES = {
    "registered": N_("Registered"),
    "waiting": N_("On the waiting list"),
    "playing": N_("Taking part"),
    "withdrawn": N_("Withdrawn"),
    "no_show": N_("No-show"),
    "disqualified": N_("Disqualified"),
}

FORMATS = {"swiss": N_("Swiss"), "fixed": N_("Fixed schedule"), "knockout": N_("Knockout")}

SCORINGS = {
    "points": N_("Total points"),
    "matchpoints": N_("Duplicate, by matchpoints"),
    "mean": N_("Duplicate, against the mean"),
}

TIE_BREAKS = {
    "opponents": N_("Opponents' scores"),
    "table_wins": N_("Table wins"),
    "hands_won": N_("Hands won"),
    "best_round": N_("Best round"),
    "fewest_escapes": N_("Fewest escapes"),
}

# What can part two equal scores.
DECIDERS = TIE_BREAKS | {"earlier_standing": N_("Earlier standing")}

LINE_KINDS = {
    "hand": N_("Hand played"),
    "void": N_("Voided"),
    "average": N_("Own average"),
    "dropped": N_("Not played in time"),
    "absent": N_("Not at the table"),
    "bye": N_("Bye"),
    "make_up": N_("Make-up score"),
    "penalty": N_("Penalty"),
    "carried": N_("Carried over"),
}

CANCEL_CAUSES = {
    "director": N_("The director cancelled this tournament."),
    "too_few_players": N_("Cancelled: too few players were there at the start."),
    "series_changed": N_("Cancelled: its series was changed or ended."),
}

FIELDS = {
    "name": N_("the name"),
    "description": N_("the description"),
    "prize": N_("a prize"),
    "reason": N_("the reason"),
    "words": N_("the lucky words"),
    "objection": N_("the objection"),
    "comment": N_("the comment"),
}

CODED_PARAMETERS = {"status": STATUSES, "field": FIELDS}

PROBLEMS = {
    "text_missing": N_("Please fill in %(field)s."),
    "text_too_long": N_("Please keep %(field)s to %(longest)s characters."),
    "nothing_changes": N_("That is how it already is, so nothing was changed."),
    "wrong_status": N_("That cannot be done now. The tournament's status is “%(status)s”."),
    "not_due": N_("It is not time for that step yet, or it has been taken already."),
    # The plan and the calendar
    "bad_plan": N_("The tournament's terms cannot be used: %(detail)s"),
    "tournaments_play_on": N_("In a tournament a bot always plays on after an escape."),
    "minimum_above_limit": N_("The minimum number of players is above the limit."),
    "check_in_before_registration": N_("Check-in cannot open before registration does."),
    "first_stage_has_cut": N_("Everyone plays the first stage, so it has no cut or carry-over."),
    "stage_needs_cut": N_("Say how many players go through to stage %(stage)s."),
    "cut_grows": N_("Stage %(stage)s cannot have more players than the stage before it."),
    "cannot_carry_over": N_(
        "Scores cannot be carried into stage %(stage)s: it must be scored like the stage before, "
        "and not be a knockout."
    ),
    "duplicate_knockout": N_("Stage %(stage)s is a knockout, which cannot be played as duplicate."),
    "duplicate_needs_two_tables": N_(
        "Stage %(stage)s is duplicate, which needs two tables: at least %(least)s players."
    ),
    "start_in_the_past": N_("That starting time has already passed."),
    "limit_below_entries": N_("The limit cannot be below the %(entries)s who have registered."),
    "already_announced": N_("This has been announced already."),
    "never_occurs": N_("With these dates there would be no tournament still to come."),
    "series_ended": N_("This series has ended."),
    # Entries
    "registration_not_open": N_("Registration has not opened yet."),
    "return_needs_director": N_("Only a director can enter a player again who has left."),
    "leave_table_first": N_(
        "You are in the middle of a hand. Finish it, or leave the table, which is an escape."
    ),
    "playing_elsewhere": N_("This player is still playing in another tournament."),
    "director_knows_boards": N_(
        "A director can read this event's deal sheets, and so cannot enter it once it has begun."
    ),
    "already_entered": N_("This player is already entered."),
    "not_entered": N_("This player is not entered in the tournament."),
    "tournament_full": N_("The tournament is full."),
    "too_late_to_enter": N_("The tournament takes no more entries."),
    "disqualified": N_("This player was disqualified, and only a director can lift that."),
    "not_disqualified": N_("This player is not disqualified."),
    "cannot_change_standing": N_(
        "Once play has begun, a ranked player cannot become a substitute, or the other way round."
    ),
    "no_check_in": N_("This tournament has no check-in."),
    "check_in_not_open": N_("Check-in is not open now."),
    "already_checked_in": N_("This player has already checked in."),
    "already_left": N_("This player has already left the tournament."),
    "too_few_players": N_("Too few players to start: %(present)s here, %(needed)s needed."),
    # Seating
    "same_player": N_("Choose two different players."),
    "not_seated": N_("That player has no seat in this round."),
    "no_such_table": N_("This round has no table %(table)s."),
    "table_fully_pinned": N_("Four players are already pinned to table %(table)s."),
    "no_draft": N_("There is no draft seating now. It may have been published already."),
    "draft_changed": N_("The draft seating has changed meanwhile. Please look at it again."),
    "seats_corrected_meanwhile": N_("Seats were corrected meanwhile. Please look at them again."),
    "boards_seen": N_(
        "These two tables have reached different boards, so a player would meet one twice. "
        "Correct the seats when both are on the same board."
    ),
    # Play
    "paused": N_("The tournament is paused."),
    "not_paused": N_("The tournament is not paused."),
    "round_not_live": N_("Round %(round)s is not being played now."),
    "round_not_timed": N_("This round has no time limit."),
    "table_has_stopped": N_("Table %(table)s has finished, or is playing its last hand."),
    "time_added_meanwhile": N_("This table's extra time has changed to %(minutes)s min meanwhile."),
    "hand_not_in_play": N_("That hand is not being played now."),
    "results_missing": N_(
        "The round cannot close. Tables still playing: %(count)s (numbers %(tables)s)."
    ),
    "not_between_rounds": N_("Play can be ended early only between two rounds."),
    "cases_open": N_("The result cannot be made final. Cases still open: %(cases)s."),
    "protest_window_open": N_("Players can still object for %(minutes)s min."),
}
