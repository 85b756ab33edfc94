"""Reading what is typed into a form. A refusal's `input` parameter names the form's field."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any

from fastapi import Depends, Request
from msgspec import Struct, inspect
from starlette.datastructures import ImmutableMultiDict

from domain.errors import Malformed
from web.formats import MINUS

WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,12}")

Typed = ImmutableMultiDict[str, str]


async def _typed(request: Request) -> Typed:
    form = await request.form(max_files=0)
    return ImmutableMultiDict([(name, str(value)) for name, value in form.multi_items()])


TypedForm = Annotated[Typed, Depends(_typed)]


def plain(typed: str) -> str:
    """Chinese keyboards type digits, signs and colons at full width."""
    return unicodedata.normalize("NFKC", typed).replace(MINUS, "-").strip()


@cache
def kinds_in(struct: type[Struct]) -> dict[str, inspect.Type]:
    """Each field's type. One that may be None is given as its other type."""
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return {
        field.name: field.type.types[0] if isinstance(field.type, inspect.UnionType) else field.type
        for field in info.fields
    }


def number(typed: str, input: str, kind: inspect.Type, unit: int = 1) -> int:
    """A whole number of `unit`s, within the limits of its type."""
    assert isinstance(kind, inspect.IntType)
    least, most = -(-(kind.ge or 0) // unit), (kind.le or 2**31) // unit
    text = plain(typed)
    if not WHOLE_NUMBER.fullmatch(text) or not least <= int(text) <= most:
        raise Malformed("number_needed", input=input, least=least, most=most)
    return int(text) * unit


def choices(kind: inspect.Type) -> tuple[Any, ...]:
    """Empty for a number."""
    if isinstance(kind, inspect.BoolType):
        return False, True
    return kind.values if isinstance(kind, inspect.LiteralType) else ()


def choice[T](typed: str, input: str, options: Iterable[T]) -> T:
    for option in options:
        if str(option) == typed:
            return option
    raise Malformed("choice_needed", input=input)


def value_in(form: Mapping[str, str], input: str, kind: inspect.Type) -> Any:
    """One of the type's choices, or else a number."""
    typed, options = form.get(input, ""), choices(kind)
    return choice(typed, input, options) if options else number(typed, input, kind)
