"""Lists without columns: one name a line, or a numbered sign-up list from a chat."""

import re
from typing import NamedTuple

from application.roster.headings import is_heading_line
from application.roster.model import Listed, Reading, Row, at
from application.roster.person import is_padded_name, person
from application.roster.shapes import (
    CODE,
    GENDER,
    HAN,
    PHONE,
    has_han,
    is_chinese_name,
    is_example,
    is_notice,
    is_personal,
    is_title,
)
from domain.errors import Malformed

_MARK = re.compile(
    r"(?:[(（\[【#]|No\.? ?)?(?P<digits>\d{1,6})"
    r"(?:\s*(?P<sign>[.．。、,，:：)）\]】/-]|\ufe0f?\u20e3)+(?!\d{1,6}(?!\d))|\s+|$"
    rf"|(?![年月日点元人号个桌轮楼])(?=[{HAN}]))\s*"
    r"|(?P<symbol>[①-⒛㉑-㉟❶-❿]|[一二三四五六七八九十]{1,3}[、.．])[\s.、]*"
)
_BEFORE_MARK = re.compile(r"[\s,，;；](?=\d{1,4}[.．、] ?[^\W\d])")
_BULLET = re.compile(r"^(?:[•●·]|[-*–] )\s*")
_PHONE_LABEL = re.compile(r"(?:联系)?(?:电话|手机)号?码?\W*$|\b(?:tel|phone|mobile)\W*$", re.I)
_NAME_LABEL = re.compile(r"^(?:姓名|name)\s*[:：]", re.I)
_ASIDE = re.compile(r"[(（【]([^()（）【】]*)[)）】]")
_BETWEEN_WORDS = re.compile(rf"[\s,，、;；:：/。]+|(?<=[{HAN}])(?:(?=[+＋]\d)|[-+—＋]+)")
_EDGES = " \t\u3000\xa0,，、;；:：。"


class _Line(NamedTuple):
    """`mark` is None on a line that has no number."""

    row: Row
    mark: re.Match[str] | None
    body: str


class _Parts(NamedTuple):
    names: list[str]
    phone: str
    number: str
    note: str


def is_marked(text: str) -> bool:
    """Whether the line begins like `1.` or `2、`, and not like a first column."""
    mark = _MARK.match(text)
    return mark is not None and bool(mark["symbol"] or (mark["sign"] or ",") != ",")


def without_mark(text: str) -> str:
    return _MARK.sub("", text, count=1) if is_marked(text) else text


def read_lines(rows: list[Row]) -> Reading:
    lines = [_line(row, text) for row in rows for text in _entries_in(row)]
    numbered = [line for line in lines if line.mark]
    in_chat = any("接龙" in row.text or "接龍" in row.text for row in rows)
    plain = sum(_names_someone(line.body) for line in lines if not line.mark)
    if numbered and (in_chat or sum(not is_notice(line.body) for line in numbered) > plain):
        return _numbered(lines)
    return _bare(lines)


def person_on_line(row: Row, text: str, number: str = "") -> Listed:
    parts = _parts(text)
    if len(parts.names) > 1:
        raise Malformed("list_two_names", **at(row, text))
    if not is_personal(parts.names[0]) and is_notice(parts.names[0]):
        raise Malformed("list_not_a_name", **at(row, text))
    return person(row, parts.names[0], parts.phone, parts.number or number, parts.note)


def _entries_in(row: Row) -> list[str]:
    """A numbered list may have lost its line breaks on the way."""
    text = _BULLET.sub("", "\t".join(filter(None, row.cells)))
    return _BEFORE_MARK.split(text) if is_marked(text) else [text]


def _line(row: Row, text: str) -> _Line:
    mark = None if PHONE.match(text) and not is_marked(text) else _MARK.match(text)
    return _Line(row, mark, text[mark.end() :] if mark else text)


def _bare(lines: list[_Line]) -> Reading:
    reading = Reading()
    for line in lines:
        if _is_no_entry(line.body) or (not reading.people and _is_top_line(line.body)):
            reading.leave_out(line.row)
        elif len((parts := _parts(line.body)).names) == 1:
            reading.people.append(person_on_line(line.row, line.body))
        elif parts.phone:
            raise Malformed("list_two_names", **at(line.row))
        else:
            reading.people += [person(line.row, name) for name in _several(line, parts)]
    return reading


def _several(line: _Line, parts: _Parts) -> list[str]:
    """王芳、李强 are two people. With spaces alone, a club's name could pass for a person's."""
    names = [name for name in re.split(r"\s*[、,，;；\t]\s*", line.body) if name]
    if len(names) > 1:
        return names
    if parts.note or len(parts.names) < 3:
        raise Malformed("list_two_names", **at(line.row))
    return parts.names


def _numbered(lines: list[_Line]) -> Reading:
    """A notice may number its own points, so each run from 1 is judged by itself."""
    runs: list[list[_Line]] = [[]]
    for line in lines:
        if line.mark and (not runs[-1] or _is_first(line.mark)):
            runs.append([])
        if line.mark:
            runs[-1].append(line)
    named = [run for run in runs if 2 * sum(_names_someone(one.body) for one in run) > len(run)]
    lists = [run for run in runs if run and (run in named or not _is_notice_run(run, bool(named)))]
    entries = {line.row.line: run for run in lists for line in run}
    first = min(entries, default=0)
    reading = Reading()
    for line in lines:
        if line.row.line not in entries:
            unnumbered = not line.mark and 0 < first < line.row.line
            if unnumbered and (_names_someone(line.body) or PHONE.fullmatch(line.body)):
                raise Malformed("list_unnumbered", **at(line.row))
            reading.leave_out(line.row)
        elif is_example(line.body) or is_heading_line(line.body):
            reading.leave_out(line.row)
        elif line.body.strip(_EDGES + ".…_"):
            number = _own_number(line, entries[line.row.line][0])
            reading.people.append(person_on_line(line.row, line.body, number))
    return reading


def _is_first(mark: re.Match[str]) -> bool:
    return int(mark["digits"]) == 1 if mark["digits"] else mark["symbol"][0] in "①⑴⒈❶一"


def _is_notice_run(run: list[_Line], another_has_names: bool) -> bool:
    if any(_names_someone(line.body) for line in run):
        return False
    notices = sum(is_notice(line.body) for line in run)
    return notices == len(run) or (another_has_names and notices > 0)


def _own_number(line: _Line, first: _Line) -> str:
    """In `007 王芳` the number is the player's own, and not a place in the list."""
    if line.mark and first.mark and not line.mark["sign"] and first.mark["digits"] != "1":
        return line.mark["digits"] or ""
    return ""


def _is_top_line(text: str) -> bool:
    return is_title(text) and not is_chinese_name(text.split()[0])


def _is_no_entry(text: str) -> bool:
    if not text or is_example(text) or is_heading_line(text):
        return True
    return not _names_someone(text) and is_notice(_ASIDE.sub("", PHONE.sub("", text)).strip(_EDGES))


def _names_someone(text: str) -> bool:
    """Whether the line begins with a name, as an entry does and a notice does not."""
    name, text = _parts(text).names[0], _NAME_LABEL.sub("", text)
    begins = "".join(PHONE.sub("", text).split()).lstrip(_EDGES).startswith("".join(name.split()))
    return begins and is_personal(name) and not is_example(text)


def _parts(text: str) -> _Parts:
    """Always gives a name, though it may be empty."""
    text, phone, notes = _NAME_LABEL.sub("", text), "", []
    if found := PHONE.search(text):
        before = _PHONE_LABEL.sub("", text[: found.start()]).rstrip("-—+ ")
        text, phone = f"{before}\t{text[found.end() :]}", found[0]
    if rest := _ASIDE.sub("\t", text).strip(_EDGES):
        notes, text = [aside.strip() for aside in _ASIDE.findall(text) if aside.strip()], rest
    text = text.strip(_EDGES)
    if not has_han(text):
        name, *others = re.split(r"\s*\t\s*| [-–—] ", text)
        names = [name] if not re.search("[、;]|,.*,", name) else re.split(r"\s*[、;,]\s*", name)
        return _Parts(names, phone, "", " ".join(others + notes))
    words = [word for word in _BETWEEN_WORDS.split(text) if word]
    size = next((n for n in (4, 3, 2) if _is_spread(words[:n])), 1)
    words[:size] = ["".join(words[:size])]
    names = [word for word in words if is_chinese_name(word)]
    if not names:
        name, _, other = text.partition("\t")
        return _Parts([name.strip(_EDGES)], phone, "", " ".join([*other.split(), *notes]))
    others = [word for word in words if word not in names]
    number = next((word for word in others if CODE.fullmatch(word) and len(word) > 2), "")
    return _Parts(names, phone, number, " ".join([w for w in others if w != number] + notes))


def _is_spread(words: list[str]) -> bool:
    """A name with spaces in it, and not one that 男 or 女 follows."""
    if len(words) < 2 or (GENDER.fullmatch(words[-1]) and len("".join(words)) > 2):
        return False
    return is_padded_name(words) and is_chinese_name("".join(words))
