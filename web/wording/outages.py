"""What players are told while the log cannot be written to."""

from web.i18n import N_

PROBLEMS = {
    "moves_not_saved": N_(
        "The server cannot save moves just now. This costs you no time: try again in a moment, "
        "and tell the director if it lasts."
    ),
}
