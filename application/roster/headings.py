"""Column headings, in Chinese or English."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from application.roster.model import Row
from application.roster.shapes import HAN

# A `player` column holds the names if there is no `name` column, and a `nickname` column if there
# is neither. An `ordinal` may count the rows or hold players' numbers; a `serial` counts the rows.
Kind = Literal[
    "name", "player", "nickname", "family", "given", "phone", "number", "ordinal", "serial", "other"
]
NAMING: tuple[Kind, ...] = ("name", "player", "nickname", "family")

_WHO = "(?:参赛|报名|比赛)?(?:选手|队员|运动员|会员|人员|牌手|牌友|玩家|成员|学员|人|者)"
_WHO_IN_ENGLISH = "(?:player|participant|entrant|member|competitor|attendee|membership)s?"
_PATTERNS: dict[Kind, str] = {
    "name": f"(?:{_WHO}|参赛|真实|中文)?(?:姓名|名字|全名)|{_WHO}名称?"
    f"|(?:{_WHO_IN_ENGLISH}|real|chinese)?(?:full)?names?(?:of{_WHO_IN_ENGLISH})?",
    "player": f"(?![人者]$){_WHO}|名单|名称|{_WHO_IN_ENGLISH}|who|person",
    "nickname": "(?:微信|群)?昵称|微信名|nickname",
    "family": "姓氏?|(?:last|family|sur)name|last",
    "given": "名|(?:first|given|fore)name|first",
    "phone": f"(?:{_WHO}|联系|联络|移动|本人)?(?:电话|手机)(?:号码?)?|联系方式|手机电话|电话手机"
    "|(?:contact|mobile|cell)?(?:phone|telephone|tel|mobile|cell|contact)(?:number|no)?",
    "number": f"(?:{_WHO}|参赛|比赛)(?:编号|号码?|证号|卡号|id)|编号|卡号|[工学]号"
    f"|(?:{_WHO_IN_ENGLISH}|club|card|bib)(?:number|no|num|id|#)|id|number|号码",
    "ordinal": "no|nr|num|#",
    "serial": "序号?|序列|行号|index|row|serial(?:number|no)?|sn|seq",
    "other": "性别|年龄|单位|队伍|队名|俱乐部|备注|地区|组别|签名|微信号?|身份证号?码?|邮箱"
    "|gender|sex|age|club|team|notes?|remarks?|email|city",
}
_HEADING = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))
_SIMPLIFIED = str.maketrans(
    "選電話機號碼編參賽報會員聯繫絡隊稱單備註別", "选电话机号码编参赛报会员联系络队称单备注别"
)
_TRIMMINGS = re.compile(r"\(.*?\)|^\d+[.、]|请(?:输入|填写)|[您你]的|^your\b|[^\w#]|_")
_SCRIPTS = re.compile(f"[{HAN}]+|[a-z#]+")


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> Kind | None:
    if len(cell) > 60:
        return None
    text = unicodedata.normalize("NFKC", cell).casefold().translate(_SIMPLIFIED)
    text = _TRIMMINGS.sub("", text)
    parts = _SCRIPTS.findall(text)
    # A heading in both languages, such as 姓名 Name, must be one in each.
    found = [_HEADING.fullmatch(part) for part in parts] if "".join(parts) == text else []
    match = _HEADING.fullmatch(text) or (found[0] if len(found) == 2 and all(found) else None)
    return next((kind for kind in _PATTERNS if match and match.lastgroup == kind), None)


def weight(row: Row) -> int:
    """How surely the row is a header; 0 if it is none."""
    kinds = [kind for cell in row.cells if (kind := kind_of(cell))]
    if any(kind in NAMING for kind in kinds):
        # One such word among a person's details, as in a column of roles, makes no header.
        alone = len(kinds) == 1 and "name" not in kinds and any(map(str.isdigit, row.cells))
        return 0 if alone else 2 * len(kinds) + ("name" in kinds)
    return int(bool(kinds) and not any(char.isdigit() for char in row.text) and row.filled > 1)


def is_heading_line(text: str) -> bool:
    """`姓名`, or `序号 姓名 电话`."""
    if len(text) > 60:
        return False
    kinds = [kind_of(word) for word in re.split(r"[\s,，+＋、]+", text)]
    return kind_of(text) in NAMING or ("name" in kinds and len(list(filter(None, kinds))) > 1)
