"""Sound files of records and registration lists."""

import io
import json
from pathlib import Path

import xlsxwriter

from tests.commands.running import lines, record

RECORDS = [
    record(1, played_at="2027-01-09T14:05:00+08:00", id="一", rules={"ladder": "50-70"}),
    record(2, "bendi", played_at="2027-01-09 15:00", rules={"stake": 2}),
]
RECORD_FILES = [
    lines(*RECORDS).encode(),
    lines(*RECORDS).encode("utf-16"),
    json.dumps(RECORDS, indent=1, ensure_ascii=False).encode("gbk"),
]
ROWS = [
    ["序号", "姓名", "电话", "编号"],
    [1, "王芳", 13800000001, 7],
    [2, "李强", "0412-1234567", "甲8"],
]
TEXT_LISTS = [
    '春季赛\n序号,姓名,电话\n1,王芳,13800000001\n2,"李强",0412-1234567\n合计,2人'.encode(),
    "姓\t名\t手机\r\n王\t芳\t+86 138 0000 0001\r\n李\t强\t\r\n".encode("utf-16"),
    "#接龙\n周六比赛\n例 张三\n1. 王芳 13800000001\n2、李强（晚到）\n③ Ann Lee、张伟".encode("gbk"),
]
OLD_WORKBOOK = (Path(__file__).parents[1] / "hall_lists" / "list.xls").read_bytes()


def workbook():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("名单")
        sheet.merge_range(0, 0, 0, 3, "春季赛报名表")
        for number, row in enumerate(ROWS, 1):
            sheet.write_row(number, 0, row)
        sheet.write(2, 3, 7, book.add_format({"num_format": "000"}))
        sheet.write(2, 4, 46_000.5, book.add_format({"num_format": "yyyy-mm-dd"}))
        sheet.write(3, 4, 1.5, book.add_format({"num_format": "[h]:mm"}))
        sheet.write_formula(3, 0, "=A3+1", value=2)
    return file.getvalue()


WORKBOOK = workbook()
