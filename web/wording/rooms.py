"""The words for halls, rooms, private tables and practice."""

from web.i18n import N_

HALLS = {"raise": N_("Raise-hand hall"), "queue": N_("Queue hall")}
HALL_HINTS = {
    "raise": N_("Pick a seat and raise your hand. Four hands up, and the cards are dealt."),
    "queue": N_("Join the queue. Every four players make a table."),
}
LEVELS = {
    "masses": N_("Commoners"),
    "village": N_("Village head"),
    "town": N_("Town mayor"),
    "district": N_("District chief"),
}

CODED_PARAMETERS = {"hall": HALLS, "level": LEVELS}

PHRASES = {
    "hall_table": N_("%(hall)s · Table %(number)s"),
    "staked_table": N_("%(level)s · Table %(number)s · Stake %(stake)s"),
    "private_table": N_("Private table · unrated"),
    "practice_table": N_("Practice · unrated"),
    "players_wanted": N_("Waiting for %(count)s more"),
    "players_ready": N_("%(count)s of 4 are ready"),
    "raised": N_("Hand up"),
    "ready": N_("Ready"),
    "raise_hand": N_("Raise hand"),
    "lower_hand": N_("Lower hand"),
    "ready_to_play": N_("Play a hand"),
    "add_bots": N_("Add bots"),
    "remove_bots": N_("Remove bots"),
    "sit_down": N_("Sit down"),
}

PROBLEMS = {
    "below_minimum": N_("This room asks for %(minimum)s points, and you have %(total)s."),
    "seat_taken": N_("That seat is not free."),
    "queue_chooses": N_("In the queue hall nobody chooses a table or a seat."),
    "already_playing": N_("Finish the hand that you are playing first."),
    "at_tournament": N_("You have a seat in a tournament, so you cannot take another."),
    "commitment_changed": N_("The table has changed since you last saw it. Please try again."),
    "too_many_tables": N_("All %(most)s tables are in use."),
    "too_many_seat_changes": N_("You can change seats %(most)s times a minute. Please wait."),
    "no_stakes": N_("This game is played without stakes."),
    "unknown_level": N_("There is no such room. The rooms are %(known)s."),
}
