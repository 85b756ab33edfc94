import csv
import io
import json
import zipfile
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from application.roster.model import LARGEST_FILE, LARGEST_UNPACKED, MOST_LISTED
from application.roster.reader import read_roster
from domain.errors import Malformed
from tests.commands.running import run
from web.wording import explain

A, B = "13800000000", "13900000001"
BOTH = [f"王芳|{A}", f"李强|{B}"]


def read(data):
    people = read_roster(data.encode() if isinstance(data, str) else data).people
    return [f"{one.name}|{one.phone}|{one.number}".rstrip("|") for one in people]


def refusal(data):
    with pytest.raises(Malformed) as caught:
        read(data)
    assert explain(caught.value, "zh") != explain(caught.value, "en")
    return caught.value.code, str(caught.value.parameters.get("row", ""))


def workbook(finish=None, **sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for y, row in enumerate(rows):
                sheet.write_row(y, 0, row)
        if finish:
            finish(book, sheet)
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("王芳", ["王芳"]),
        ("王　芳\n\n 李 强 \n欧阳 娜娜\n王 小 明", ["王芳", "李强", "欧阳娜娜", "王小明"]),
        ("周六比赛名单\n王芳\n开心果\n王芳\n共3人", ["王芳", "开心果", "王芳"]),
        ("王芳、李强，张伟\n刘洋", ["王芳", "李强", "张伟", "刘洋"]),
        ("Spring Open 2027\n2027-01-09\nSum Yee\nPlayer 2000", ["Sum Yee", "Player 2000"]),
        (f"选手1 {A}\n王芳 007 {B}", [f"选手1|{A}", f"王芳|{B}|007"]),
        (f"姓名,电话\n王芳{B},{A}\n李强 {B},", BOTH),
        (f"1.王芳 {A} 2、李强{B}", BOTH),
        ("王芳 李强 张伟", ["王芳", "李强", "张伟"]),
        ("Ann  Lee\nＢｏｂ\nPlayer 12\n选手1", ["Ann Lee", "Bob", "Player 12", "选手1"]),
        ("=1+1\n<b>\n王芳#2", ["=1+1", "<b>", "王芳#2"]),
        ('Name\n"Lee, Ann"\n=1+1\n<b>', ["Lee, Ann", "=1+1", "<b>"]),
        (f"姓名 电话\n王芳 {A}\n李强{B}", BOTH),
        ("007 王芳\n012 李强", ["王芳||007", "李强||012"]),
        (f"王芳,{A}\n李强,{B}", BOTH),
        (f"报名表\n1\t王芳\t女\t铁东\t{A}\n2\t李强\t男\t立山\t{B}", BOTH),
        (f"A01;王芳;{A}\nA02;李强;", [f"王芳|{A}|A01", "李强||A02"]),
        (
            f"春季赛,,\n联系人,张伟,电话\n\n手机号码,序号,姓　名\n"
            f"{A},1,王　芳\n,,\n{B},2,李强\n,3,",
            BOTH,
        ),
        (f"sep=;\nPHONE;Full Name\n{A};王芳\n{B}.0;李强\nTotal;2", BOTH),
        (f"1、您的姓名：,联系电话（必填）\n王芳,{A}\n李强,'{B}\n合计,2人\n制表人：张伟", BOTH),
        (f"姓名 Name，電話\n例：张三，{A}\n王芳，{A}\n姓名 Name，電話\n李强，{B}", BOTH),
        (f"昵称,队名,姓名,号码\n花,一队,王芳,{A}\n草,二队,李强,{B}", BOTH),
        (f"Spieler,Tel\n王芳,{A}\n李强,{B}", BOTH),
        ('编号,姓名,电话\n="007",王芳,0412-555 0101', ["王芳|0412-555 0101|007"]),
        ("No.,Player\n1,Ann\n2,Bo", ["Ann", "Bo"]),
        ("No.,Player\n0101,Ann\n0102,Bo", ["Ann||0101", "Bo||0102"]),
        ("Last name,First name\nLee,Ann\n王,芳", ["Ann Lee", "王芳"]),
        ("序号,姓名,序号,姓名\n1,王芳,3,张伟\n2,李强,4,", ["王芳", "李强", "张伟"]),
        (
            f"#接龙\n1月9日 9:00 比赛，请准时\n联系人 张伟 {A}\n"
            f"例 张三 {A}\n\n1. 王芳 {A}\n2、李强{B}\n3.",
            BOTH,
        ),
        (
            f"#接龙\n1. 时间：周六\n2. 自带水杯\n1. 例：张三\n"
            f"2）王芳，电话：{A}\n(3) 李 强-{B}\n谢谢大家",
            BOTH,
        ),
        (f"周六报名\n①王芳（晚到）{A}\n２．李强 男 {B} 带一副牌", BOTH),
        ("男子组\n1李强\n女子组\n1 王芳\n2.开心果", ["李强", "王芳", "开心果"]),
        (
            "#接龙\n1. Mary Ann Lee +86 138 0000 0000\n2. bo",
            ["Mary Ann Lee|+86 138 0000 0000", "bo"],
        ),
        ("#接龙\n1. =1+1\n2. <b>\n3. 王芳\n4. 王芳", ["=1+1", "<b>", "王芳", "王芳"]),
    ],
)
def test_lists_as_people_write_them(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("data", "code", "row"),
    [
        (f"姓名,电话\n王芳,{A}\n,{B}", "list_no_name", "3"),
        (f"姓名,电话\n{A},王芳", "list_no_name", "2"),
        ("姓名,电话\n王芳,1.38E+10", "list_digits_lost", "2"),
        ("姓名,电话\n王芳、李强,", "list_two_names", "2"),
        (f"Name,Phone\nLee, Ann,{A}", "list_extra_cells", "2"),
        (f'姓名,电话\n"王芳,{A}\n李强,{B}', "list_open_quote", "2"),
        ("姓名,Name\n王芳,Fang", "list_name_columns", "1"),
        ("王芳,李强\n张伟,刘洋", "list_name_columns", "1"),
        ("#接龙\n1. 王芳\n2. 李强 张伟", "list_two_names", "3"),
        ("#接龙\n1. 王芳\n李强\n2. 张伟", "list_unnumbered", "3"),
        ("#接龙\n1. 王芳\n2. 我也报名！", "list_not_a_name", "3"),
        (f"#接龙\n1. 王芳\n2. {A}", "list_no_name", "3"),
        ("姓名,编号\n#N/A,1", "list_bad_name", "2"),
        ("Name\nAnn\nJosé\nBo".encode("cp1252"), "list_bad_encoding", "3"),
        ("Name\nAnn\nMüller\nBo".encode("cp1252"), "list_bad_encoding", "3"),
        ("Name\n??", "list_bad_encoding", "2"),
        ("姓名,电话\n", "list_empty", ""),
        (b"", "list_empty", ""),
        (b"\x89PNG\r\n\x1a\n\0\0", "list_unreadable", ""),
        (b"PK\x03\x04 cut short", "list_unreadable", ""),
        (b"\xd0\xcf\x11\xe0 cut short", "list_unreadable", ""),
    ],
)
def test_what_is_unclear_is_refused_with_its_row(data, code, row):
    assert refusal(data) == (code, row)


def test_workbook_cells_are_read_as_excel_shows_them():
    def finish(book, sheet):
        sheet.merge_range("A1:C1", "春季赛")
        sheet.write("C3", 7, book.add_format({"num_format": "000"}))
        sheet.merge_range("A4:C4", "东片")
        sheet.merge_range("A5:A6", "李强")

    rows = [
        [],
        ["姓名", "电话", "编号"],
        ["王　芳", int(A)],
        [],
        [None, B, 12.0],
        [None, "5550101"],
    ]
    assert read(workbook(finish, 报名=[*rows, ["合计", 2]])) == [f"王芳|{A}|007", f"李强|{B}|12"]


def test_every_sheet_with_a_list_is_read_once():
    data = workbook(
        lambda _, last: last.hide(),
        说明=[["请填写下一页"]],
        甲组=[["姓名", "电话"], ["王芳", A]],
        乙组=[["电话", "姓名"], [B, "李强"]],
        签到=[["姓名", "签名"], ["李强"], ["王芳"]],
        去年=[["姓名"], ["张伟"]],
    )
    assert read(data) == BOTH
    assert [row.sheet for row in read_roster(data).left_out] == ["说明", "签到"]
    assert refusal(workbook(甲=[["王芳"]], 乙=[["李强"]])) == ("list_which_sheet", "")
    assert refusal(workbook(甲=[["注"]], 乙=[["姓名", "电话"], ["", A]])) == (
        "list_no_name",
        "2 (乙)",
    )


def test_the_old_workbook_format():
    assert read(Path(__file__).with_name("list.xls").read_bytes()) == [f"王芳|{A}|007", "李强||12"]


def test_limits():
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(LARGEST_UNPACKED + 1))
    far_cell = workbook(lambda _, sheet: sheet.write(9_000, 9_000, "x"), 表=[["姓名"], ["王芳"]])
    for data in (
        b"a" * (LARGEST_FILE + 1),
        bomb.getvalue(),
        far_cell,
        "王芳\n" * (MOST_LISTED + 1),
    ):
        assert refusal(data) == ("list_too_large", "")


people = st.lists(
    st.tuples(
        st.from_regex(r"[王李曾单][芳强伟明]{1,2}|Ann Lee|O'Neil, Bo|=1\+1|<b>", fullmatch=True),
        st.from_regex(r"(1[3-9][0-9]{9}|0412-[0-9]{7})?", fullmatch=True),
        st.from_regex(r"([A-Z]?[0-9]{1,4})?", fullmatch=True),
    ),
    min_size=1,
    max_size=6,
)


@settings(max_examples=60)
@given(
    people,
    st.permutations(range(3)),
    st.sampled_from([("姓名", "手机", "选手编号"), ("NAME", "Phone", "Player no.")]),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "gbk", "utf-16"]),
    st.booleans(),
)
def test_any_saved_table_reads_back(people, order, header, delimiter, encoding, titled):
    text = io.StringIO()
    rows = [[row[column] for column in order] for row in [header, *people]]
    csv.writer(text, delimiter=delimiter).writerows([["春季赛报名表"], []] * titled + rows)
    assert read(text.getvalue().encode(encoding)) == ["|".join(one).rstrip("|") for one in people]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from([*'\n\n\n,\t"1.、 #（）=', "姓名", "电话", "王芳", "Ann", A, "姓"]))
)
def test_any_text_is_read_or_refused_in_words(pieces):
    try:
        assert all(one.name.strip() for one in read_roster("".join(pieces).encode()).people)
    except Malformed as problem:
        assert explain(problem, "en")


def test_the_command():
    text = f"#接龙\n1. 王芳\n2、李强 {A}".encode("gbk")
    done = run("roster", "-", "--json", input=text)
    assert json.loads(done.stdout) == [{"name": "王芳"}, {"name": "李强", "phone": A}]
    assert done.stderr == "Row 1 was left out: #接龙\n"
    assert f"3    李强  {A}" in run("roster", "-", input=text).stdout
    refused = run("roster", "-", "--json", input=f"姓名,电话\n,{A}")
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert refused.stderr.startswith("Row 2")
