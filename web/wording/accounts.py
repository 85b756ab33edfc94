"""The words for accounts."""

from web.i18n import N_

ROLES = {"player": N_("Player"), "director": N_("Director"), "administrator": N_("Administrator")}

PROBLEMS = {
    "cross_site": N_("This came from a page of another site, so nothing was changed."),
    "too_many_attempts": N_("Too many tries. Please wait %(seconds)s s."),
    "wrong_name_or_password": N_("The name or the password is wrong."),
    "wrong_password": N_("That is not your current password."),
    "wrong_join_code": N_("That is not the club's join code. Ask a director for it."),
    "bad_password": N_("A password needs %(shortest)s to %(longest)s characters."),
    "link_invalid": N_("This link or QR code no longer works. Please ask for a new one."),
    "name_taken": N_(
        "The club already has a %(name)s. If that is you, sign in, or ask a director for your QR "
        "code. If you are someone else, you can sign up as %(handle)s."
    ),
    "name_reserved": N_("“%(text)s” cannot be used: no name may hold # or start with %(prefix)s"),
    "bad_name_count": N_("Give 1 to %(most)s names at a time."),
    "bad_code_count": N_("Tick 1 to %(most)s names."),
    "bad_time_zone": N_("“%(text)s” is not a time zone such as Asia/Shanghai."),
    "cannot_erase_oneself": N_(
        "You cannot erase your own details, or the club could be left with nobody to run it. Ask "
        "another administrator."
    ),
    "erasure_unfinished": N_(
        "The details are out of use, but another program is reading the club's files, which may "
        "still hold traces of them. Close it and erase again."
    ),
    "last_administrator": N_("The club needs an administrator. Appoint another one first."),
    "too_many_tokens": N_("You already have %(most)s tokens. Revoke one first."),
    "which_administrator": N_("Add the name of one of the administrators: %(names)s."),
    "no_club_here": N_("There is no club in %(path)s. Name its folder with --data."),
}
