"""What the pages about disputes share: typed scores, rulings as addresses, and template helpers."""

from urllib.parse import urlencode

import msgspec
from jinja2 import pass_context
from jinja2.runtime import Context

from application.disputes.files import waiting_for
from application.disputes.rulings import Terms
from domain.errors import Malformed
from domain.notation import excerpt
from tournaments.disputes import LARGEST_SCORE, LONGEST_REMARK
from web.access import user_of
from web.inputs import WHOLE_NUMBER, plain
from web.templating import environment, in_readers_language
from web.wording import disputes as words


def typed_score(typed: str) -> int:
    """Takes a score as the site prints it, or as a Chinese keyboard types it."""
    text = "".join(plain(typed).split()).replace(",", "")
    if not WHOLE_NUMBER.fullmatch(text) or abs(int(text)) > LARGEST_SCORE:
        raise Malformed("not_a_score", text=excerpt(typed))
    return int(text)


def ruling_address(subject: str) -> str:
    """Where a ruling on a hand, or on a tournament's standings, is previewed and confirmed."""
    return f"/{'hands' if subject.startswith('h') else 'tournaments'}/{subject}/ruling"


def preview_address(subject: str, terms: Terms) -> str:
    fields = msgspec.structs.asdict(terms).items()
    given = {name: value for name, value in fields if value or (name, value) == ("seat", 0)}
    if terms.report:
        given["report"] = msgspec.json.encode(terms.report).decode()
    return f"{ruling_address(subject)}?{urlencode(given, doseq=True)}"


@pass_context
def _open_cases(context: Context) -> int:
    visit = context["visit"]
    user = user_of(visit.request)
    return waiting_for(visit.club, user) if user else 0


environment.filters["change_text"] = in_readers_language(words.change_text)
environment.globals |= {
    "open_cases": _open_cases,
    "ruling_address": ruling_address,
    "preview_address": preview_address,
    "dispute_words": words,
    "longest_remark": LONGEST_REMARK,
}
