"""The words for trouble in starting the server or the demo."""

from web.i18n import N_

PROBLEMS = {
    "cannot_listen": N_(
        "Cannot serve on %(host)s, port %(port)s: %(cause)s. Try another --port or --host."
    ),
    "port_in_use": N_(
        "Port %(port)s is in use. If sandayi is running in another window, use that one. "
        "Otherwise try another --port."
    ),
    "log_missing": N_(
        "%(path)s belongs to a club, but its log is not there. Restore a backup, or give the "
        "club's --database-url."
    ),
    "already_served": N_("Another server is already running this club. Stop that one first."),
    "host_replaced": N_(
        "This server lost its lock on the database, and another has taken over. "
        "Start it again, and it will stand by."
    ),
    "postgres_too_old": N_("A server needs PostgreSQL %(least)s or later."),
    "not_host": N_("This server is not the one that runs the tables."),
    "store_not_empty": N_(
        "This club already holds data, so it was left as it is. Name a new folder with --data, "
        "and an empty database if you use --database-url."
    ),
    "demo_needs_folder": N_("With --database-url the demo needs --data too, for the signing key."),
}
