"""A tournament in one file: its signed standings, then every event that leads to them."""

import gzip
import re
import zlib
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path

import msgspec
from msgspec import Struct

from application.audit.keys import is_signed
from application.audit.rows import Chains, RawLog, entry_of, fault_in, line_of, row_in
from application.audit.statements import standing_lines
from domain.errors import Malformed, Problem
from domain.faults import Fault
from domain.receipts import LARGEST_RECEIPT, Receipt, read_receipt
from domain.seals import fingerprint
from tournaments.events import HandStarted, ResultRecorded
from tournaments.referee import Referee

MEBIBYTE = 2**20
LARGEST_BUNDLE = 2048 * MEBIBYTE
LONGEST_LINE = LARGEST_RECEIPT
MOST_EXPANSION = 30  # Hashes do not compress, so a real bundle expands about four times.
DEEPEST_NESTING = 16

_GZIP = b"\x1f\x8b"
_HEADING = b"sandayi bundle 1\n"
_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])')


class BundleReport(Struct):
    """`receipt` holds the standings. It is null unless they are signed and were recomputed."""

    faults: list[Problem] = []
    notices: list[Problem] = []
    fingerprint: str | None = None
    receipt: Receipt | None = None
    events: int = 0
    hands: int = 0
    deals_recomputed: int = 0
    rulings: int = 0


def write_bundle(log: RawLog, receipt: Receipt) -> Iterator[bytes]:
    """The caller sees to it that play has ended: the first event holds the secret."""
    packer = zlib.compressobj(5, wbits=31)
    yield packer.compress(_HEADING + msgspec.json.encode(receipt) + b"\n")
    for row in log.chained(receipt.subject, receipt.version):
        rows = [row]
        if isinstance(event := entry_of(row).event, ResultRecorded):
            rows = [*log.chained(event.hand), row]
        if packed := packer.compress(b"".join(map(line_of, rows))):
            yield packed
    yield packer.flush()


def verify_bundle(path: Path) -> BundleReport:
    """Raises `Malformed` for a file that is no bundle, or is past a limit."""
    report = BundleReport()
    with path.open("rb") as file:
        try:
            _verify(_lines(file), report)
        except Fault as fault:
            report.faults.append(fault)
        except EOFError, zlib.error, gzip.BadGzipFile:
            report.faults.append(Fault("bundle_damaged", line=report.events + 3))
    return report


def _lines(file: BufferedReader) -> Iterator[bytes]:
    counted = _Counted(file)
    source = gzip.GzipFile(fileobj=counted) if file.peek(2).startswith(_GZIP) else file
    if source.readline(len(_HEADING)) != _HEADING:
        raise Malformed("not_a_bundle")
    size = 0
    while line := source.readline(LONGEST_LINE + 1):
        size += len(line)
        if len(line) > LONGEST_LINE:
            raise Malformed("bundle_line_too_long", longest=LONGEST_LINE)
        bomb = source is not file and size > MOST_EXPANSION * counted.taken + 4 * MEBIBYTE
        if bomb or size > LARGEST_BUNDLE:
            raise Malformed(
                "bundle_too_large", most=LARGEST_BUNDLE // MEBIBYTE, times=MOST_EXPANSION
            )
        if line.count(b"{") + line.count(b"[") > DEEPEST_NESTING:
            _check_nesting(line)
        yield line


def _check_nesting(line: bytes) -> None:
    depth = 0
    for opening, closing in _STRING_OR_BRACKET.findall(line):
        depth += len(opening) - len(closing)
        if depth > DEEPEST_NESTING:
            raise Malformed("bundle_too_deep", deepest=DEEPEST_NESTING)


def _verify(lines: Iterator[bytes], report: BundleReport) -> None:
    header = next(lines, b"")
    try:
        receipt = read_receipt(header)
    except Malformed:
        raise Fault("bundle_damaged", line=2) from None
    if not is_signed(receipt.key, receipt.message(), receipt.signature):
        raise Fault("bundle_unsigned")
    report.fingerprint = fingerprint(receipt.key)
    referee, chains, unrecorded = Referee(), Chains(), set[str]()
    tip = None
    for number, line in enumerate(lines, 3):
        if (row := row_in(line, number)) is None:
            raise Fault("bundle_damaged", line=number)
        if row.stream != receipt.subject and row.stream not in unrecorded:
            raise fault_in("event_misplaced", row)
        chains.check(row)
        referee.judge(entry := entry_of(row))
        report.events += 1
        if row.stream == receipt.subject:
            tip = row.version, row.hash.hex()
            if isinstance(entry.event, HandStarted):
                unrecorded.add(entry.event.hand)
            elif isinstance(entry.event, ResultRecorded):
                unrecorded.discard(entry.event.hand)
    referee.finish()
    replay = referee.tournaments.get(receipt.subject)
    if replay is None or unrecorded or tip != (receipt.version, receipt.last_hash):
        raise Fault("bundle_not_as_signed")
    t = replay.state
    if (t.plan.name, standing_lines(t)) != (receipt.title, receipt.lines):
        raise Fault("bundle_standings_differ")
    if t.renewals:
        report.notices.append(Problem("secret_renewed", count=len(t.renewals)))
    report.receipt, report.rulings = receipt, len(t.docket.rulings)
    report.hands, report.deals_recomputed = referee.tally.hands, referee.tally.deals_recomputed


class _Counted:
    """Counts the compressed bytes, also of a pipe, which has no position to ask for."""

    def __init__(self, file: BufferedReader) -> None:
        self.taken = 0
        self._file = file

    def read(self, size: int, /) -> bytes:
        data = self._file.read(size)
        self.taken += len(data)
        if self.taken > LARGEST_BUNDLE:
            raise Malformed(
                "bundle_too_large", most=LARGEST_BUNDLE // MEBIBYTE, times=MOST_EXPANSION
            )
        return data

    def seek(self, offset: int, /) -> int:
        return self._file.seek(offset)
