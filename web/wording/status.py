"""What each trouble on the status page means, and what to do about it."""

from web.i18n import N_

TROUBLES = {
    "saving": N_(
        "Nothing can be saved, so play is held and the clocks have stopped. Check the disk's free "
        "space, or the database. Play goes on by itself once that is mended."
    ),
    "tournaments": N_(
        "A tournament cannot move on to its next step. The server keeps trying; if this lasts, "
        "restart it."
    ),
    "projections": N_(
        "Standings and lists have stopped being updated. No result is lost. If this lasts, run "
        "“sandayi verify”, and then “sandayi rebuild”."
    ),
    "seals": N_(
        "The record cannot be sealed, and nothing new is saved until it can. Run “sandayi verify” "
        "to learn more."
    ),
    "backups": N_(
        "The daily backup failed. Play is not affected, and the server tries again every quarter "
        "of an hour."
    ),
    "slow": N_(
        "Saving is slow, so players wait after each move. Is another program using the disk?"
    ),
    "behind": N_("Standings and lists are far behind, as during a large import or a rebuild."),
    "disk": N_("The disk is nearly full. Make some room, since play stops when it is full."),
}

PROBLEMS = {
    "program_fault": N_(
        "The cause is a fault in the program (%(kind)s). The server's log shows where it happened."
    ),
}
