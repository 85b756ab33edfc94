"""What names, phone numbers and notices look like, where no heading says which is which."""

import re

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"

# Each with the reading that it has as a surname.
COMPOUND_SURNAMES = {
    "欧阳": "ou yang",
    "司马": "si ma",
    "司徒": "si tu",
    "上官": "shang guan",
    "诸葛": "zhu ge",
    "东方": "dong fang",
    "皇甫": "huang fu",
    "公孙": "gong sun",
    "慕容": "mu rong",
    "令狐": "ling hu",
    "夏侯": "xia hou",
    "宇文": "yu wen",
    "端木": "duan mu",
    "南宫": "nan gong",
    "长孙": "zhang sun",
    "尉迟": "yu chi",
    "万俟": "mo qi",
    "澹台": "tan tai",
    "单于": "chan yu",
}
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏"
    "魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付傅方白邹孟熊秦邱江尹薛闫阎段雷侯龙史陶黎贺顾毛郝"
    "龚邵万钱严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左"
    "柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶"
    "解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬"
    "边卞姬师仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗"
    "燕楚鄢劳谌奚皮粟冼蔺楼盘满闻位厉伊仝区郜海阚花权强帅屠朴盖练廉禹井祖漆巴丰支卿国狄平计索宣"
    "晋相初门云容敬来扈晁芮都普阙浦戈伏鹿薄邸雍辜羊乌母裘亓修邰赫杭况那宿鲜印逯隆茹诸战慕危玉银"
    "萧赖洪張劉陳楊黃趙吳孫馬羅鄭謝許韓馮鄧蕭葉蘇呂盧鍾譚陸"
)
_CHINESE_NAME = re.compile(
    "(?!(?:时间|周[一二三四五六日末]|谢谢|费用|路线|车费|计分|全天|明天|管理员|左右)$)"
    rf"(?:{'|'.join(COMPOUND_SURNAMES)}|[{_SURNAMES}])[{HAN}]{{1,2}}(?<![区队组村县市社到人])"
    rf"|[老小][{_SURNAMES}]|[{HAN}]+(?:[·•・][{HAN}]+)+"
)
_LATIN_NAME = re.compile(r"[^\W\d_]+(?:[ .'’-]+[^\W\d_]+){1,3}\.?")
_HAN = re.compile(f"[{HAN}]")

_DATE = r"(?:19|20)\d\d[-./]\d\d?[-./]\d\d?(?!\d)"
_MOBILE = r"(?:[+＋]?86[ -]?)?[1１]\d\d(?:\d{8}|[ -]\d{4}[ -]\d{4})(?!\d)"
# Any seven digits or more, but never a date, and never a mobile's together with a number before it.
PHONE = re.compile(
    rf"(?<!\d)(?:{_MOBILE}|(?!{_DATE}|\d{{1,6}}[ .-]{_MOBILE})"
    r"[+＋]?(?:[(（]\d{2,4}[)）] ?)?\d(?:[ \-－.]?\d){6,})"
)
CODE = re.compile(r"[A-Za-z]{1,3}-?\d{1,8}|\d{1,6}")
GENDER = re.compile("[男女MF]|male|female", re.I)
_EXAMPLE = re.compile(
    r"^\W*(?:[示举样范]?例[如子]?|格式|example|sample|e\.g)(?!\w)|[(（](?:[示举样]?例|example)[)）]",
    re.I,
)
_TOTAL = re.compile(
    r"^\W*(?:[合总共小總]\s*[计計]|总人?数|人数|[总一]?共\s*\d|\d+\s*人$"
    r"|(?:grand |sub)?totals?(?:\W*\d*$|:| (?:players|entr|part|number|count))|sum\W*\d*$)",
    re.I,
)
_NOTICE = re.compile(
    r"[:：。！!？]|^[#＃※]|^[\W_]{3,}$|\d\s*[年月日点元]|[组赛]$|周[一二三四五六日末]"
    "|接龙|报名|名单|比赛|通知|时间|地点|备注|说明|注意"
    "|请|谢谢|大家|截止|以上|以下|替补|候补|三打一|斗地主"
    r"|\b(?:please|thanks|list|roster|tournament|sign[- ]?ups?|registrations?|notes?|club)\b"
    rf"|[{HAN}]{{9}}|^{_DATE}",
    re.I,
)
_TITLE = re.compile(r"\b(?:20\d\d|open|cup|league|championships?)\b|杯|俱乐部|协会", re.I)


def has_han(text: str) -> bool:
    return _HAN.search(text) is not None


def is_chinese_name(text: str) -> bool:
    return _CHINESE_NAME.fullmatch(text) is not None


def is_personal(text: str) -> bool:
    """Whether this is plainly someone's name. A nickname is not, and may still be one."""
    if has_han(text):
        return is_chinese_name("".join(text.split()))
    capitals = text[:1].isupper() and text.rpartition(" ")[2][:1].isupper()
    return capitals and _LATIN_NAME.fullmatch(text) is not None and not is_notice(text)


def is_example(text: str) -> bool:
    return _EXAMPLE.search(text) is not None


def is_total(text: str) -> bool:
    return _TOTAL.search(text) is not None


def is_notice(text: str) -> bool:
    found = _NOTICE.search(text) or _TOTAL.search(text) or _EXAMPLE.search(text)
    return found is not None and not is_chinese_name(text)


def is_title(text: str) -> bool:
    """For a line above the first name."""
    return _TITLE.search(text) is not None and not PHONE.search(text)
