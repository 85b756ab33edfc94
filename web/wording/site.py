"""What can be wrong with any request."""

from web.i18n import N_

PROBLEMS = {
    "sign_in_needed": N_("Please sign in first."),
    "forbidden": N_("Your account is not allowed to do this."),
    "not_found": N_("There is nothing at this address, or it is not open yet."),
    "wrong_method": N_("This address does not take that kind of request."),
    "too_large": N_("What you sent is too large."),
    "bad_request": N_("The request could not be read."),
    "bad_parameter": N_("“%(name)s” is missing or has a value that cannot be used."),
    "bad_body": N_("The request's JSON cannot be used: %(detail)s"),
}
