"""Small files that would take a gigabyte or more to read."""

import gzip
import io
import re
import struct
import zlib
from zipfile import ZIP_DEFLATED, ZipFile

from tests.bad_input.damage import members_of, with_member, zipped
from tests.bad_input.samples import OLD_WORKBOOK, WORKBOOK

MEBIBYTE = 2**20
SHEET, STRINGS, BOOK = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/workbook.xml"


def gzip_bomb(start):
    return gzip.compress(start) + gzip.compress(bytes(MEBIBYTE)) * 4096


def zip_bomb(archive, name, declared=1024 * MEBIBYTE):
    """The member unpacks to a gibibyte, whatever it declares."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(bytes(MEBIBYTE)) + packer.flush(zlib.Z_FULL_FLUSH)
    members = dict(members_of(archive)) | {name: block * 1024 + packer.flush()}
    with ZipFile(packed := io.BytesIO(), "w") as new:
        for member in members.items():
            new.writestr(*member)
        new.getinfo(name).compress_type, new.getinfo(name).file_size = ZIP_DEFLATED, declared
    return packed.getvalue()


def a_million_members():
    """The list at the end of a ZIP file, which names one empty member again and again."""
    body, entry = re.split(b"(?=PK\x01\x02)", zipped([("a", b"")])[:-22])
    listed = entry * 1_000_000
    return body + listed + struct.pack("<4s8xIIH", b"PK\x05\x06", len(listed), len(body), 0)


def with_rows(rows):
    return with_member(WORKBOOK, SHEET, b"<worksheet><sheetData>%b</sheetData></worksheet>" % rows)


def sparse_sheet():
    return with_rows(b'<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>')


def sparse_old_sheet():
    """The last text cell is moved to the format's far corner."""
    at = OLD_WORKBOOK.rindex(b"\xfd\x00\x0a\x00") + 4
    return OLD_WORKBOOK[:at] + b"\xff\xff\xff\x00" + OLD_WORKBOOK[at + 4 :]


def one_long_text_in_every_cell():
    rows = b"<row>%b</row>" % (b'<c t="s"><v>0</v></c>' * 50) * 200
    return with_member(with_rows(rows), STRINGS, b"<sst><si><t>%b</t></si></sst>" % (b"x" * 10**6))


def one_sheet_named_again_and_again():
    book = re.sub(
        rb"<sheet .*?/>", lambda sheet: sheet[0] * 20_000, dict(members_of(WORKBOOK))[BOOK]
    )
    return with_member(with_rows(b"<row/>" * 10**6), BOOK, book)
