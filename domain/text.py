"""Text that people type and that the log then keeps for good."""

import re

from domain.errors import Malformed

_UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def clean_text(typed: str, field: str, longest: int, needed: bool = True) -> str:
    text = _UNSTORABLE.sub("", typed).strip()
    if needed and not text:
        raise Malformed("text_missing", field=field)
    if len(text) > longest:
        raise Malformed("text_too_long", field=field, longest=longest)
    return text
