"""Reading a backup's file, a ZIP archive that may be damaged or made to do harm."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, FileIO
from pathlib import Path
from typing import IO, Annotated, Literal, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipExtFile, ZipFile

import msgspec
from msgspec import Meta, Struct

from application.audit.keys import KEY_FILE
from application.audit.rows import Row, row_in
from application.backups.people import Detail
from domain.errors import Malformed, Refused
from domain.receipts import LATEST_TIME, Count, Hash

VERSION = 1  # Raised with the log's format, too.
MANIFEST, PEOPLE, EVENTS = "manifest.json", "people.jsonl", "events.tsv"

MEBIBYTE = 2**20
LONGEST_LINE = 16 * MEBIBYTE
LARGEST_SMALL_PART = 16 * 1024
LARGEST_LIST_OF_PARTS = MEBIBYTE
MOST_EXPANSION = 100  # Hashes do not compress, so a real backup expands about four times.

_PARTS = (MANIFEST, KEY_FILE, PEOPLE, EVENTS)
_ZIP = b"PK\x03\x04"
_NAME_AT = 30  # Where a ZIP file names its first part.
# What `zipfile` raises for one damaged byte or another; RuntimeError is for "encrypted".
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError, OSError)


class _Heading(Struct, frozen=True):
    """What every later version's manifest will have too."""

    format: Literal["sandayi backup"]
    version: Count


class Manifest(_Heading, frozen=True):
    club: str
    at: Annotated[int, Meta(ge=0, le=LATEST_TIME)]
    awake: Annotated[int, Meta(ge=0, le=LATEST_TIME)]  # When its server last ran.
    events: Count
    digest: Hash  # The log's, as in a seal.
    state: Hash  # Differs as soon as the club has anything new to back up.
    at_rest: bool = False  # No server, or other program that writes, was running.


class Archive:
    def __init__(self, path: Path, parts: ZipFile) -> None:
        self._path = path
        self._parts = parts
        if MANIFEST not in parts.namelist():
            raise Malformed("not_a_backup", path=str(path))
        manifest = self._small(MANIFEST)
        try:
            version = msgspec.json.decode(manifest, type=_Heading).version
        except ValueError, RecursionError:
            raise Malformed("not_a_backup", path=str(path)) from None
        if version > VERSION:
            raise Refused("backup_too_new", found=version, known=VERSION)
        self.manifest = self._decoded(manifest, Manifest, MANIFEST)
        # `zipfile` never reads past the size that a part declares.
        unpacked = sum(part.file_size for part in parts.infolist())
        if unpacked > MOST_EXPANSION * path.stat().st_size + LONGEST_LINE:
            raise Malformed("backup_expands_too_much", times=MOST_EXPANSION)
        if missing := next((name for name in _PARTS if name not in parts.namelist()), None):
            raise self.damaged(missing)

    def key(self) -> bytes:
        return self._small(KEY_FILE)

    def people(self) -> Iterator[Detail]:
        for line in self._lines(PEOPLE, LARGEST_SMALL_PART):
            yield self._decoded(line, cast(type[Detail], Detail), PEOPLE)

    def rows(self) -> Iterator[Row]:
        for position, line in enumerate(self._lines(EVENTS, LONGEST_LINE), 1):
            if (row := row_in(line, position)) is None:
                raise self.damaged(f"{EVENTS}:{position}")
            yield row

    def damaged(self, part: str) -> Malformed:
        return Malformed("backup_damaged", path=str(self._path), part=part)

    def _small(self, name: str) -> bytes:
        with self._part(name) as part:
            content = part.read(LARGEST_SMALL_PART + 1)
        if len(content) > LARGEST_SMALL_PART:
            raise self.damaged(name)
        return content

    def _lines(self, name: str, longest: int) -> Iterator[bytes]:
        with self._part(name) as part:
            while line := part.readline(longest + 1):
                if len(line) > longest:
                    raise Malformed("backup_line_too_long", part=name, longest=longest)
                yield line

    @contextmanager
    def _part(self, name: str) -> Iterator[IO[bytes]]:
        # The other methods unpack a block whole, however large it turns out.
        if self._parts.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise self.damaged(name)
        try:
            with BufferedReader(cast(ZipExtFile, self._parts.open(name)), 2**16) as part:
                yield part
        except _DAMAGE:
            raise self.damaged(name) from None

    def _decoded[T](self, content: bytes, type: type[T], part: str) -> T:
        try:
            return msgspec.json.decode(content, type=type)
        except ValueError, RecursionError:
            raise self.damaged(part) from None


class _InPieces(BufferedReader):
    """`zipfile` takes the list of parts in one read, and needs ten times its size to hold it."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > LARGEST_LIST_OF_PARTS:
            raise BadZipFile
        return super().read(size)


@contextmanager
def open_backup(path: Path) -> Iterator[Archive]:
    """Reads only the manifest and the list of parts, so it is quick whatever the size."""
    if path.exists() and not path.is_file():
        raise Malformed("not_a_backup", path=str(path))
    with _InPieces(FileIO(path)) as file:
        start = file.read(_NAME_AT + len(KEY_FILE))
        try:
            parts = ZipFile(file)
        except _DAMAGE:
            ours = start.startswith(_ZIP) and start.endswith(KEY_FILE.encode())
            raise Malformed(
                "backup_cut_short" if ours else "not_a_backup", path=str(path)
            ) from None
        with parts:
            yield Archive(path, parts)


def manifest_of(path: Path) -> Manifest | None:
    """None for anything but a backup that this version can read."""
    try:
        with open_backup(path) as archive:
            return archive.manifest
    except Malformed, Refused:
        return None
