"""A file's text, a piece at a time, however it was saved."""

import codecs
import io
from collections.abc import Iterator
from itertools import chain
from math import inf
from typing import BinaryIO

from charset_normalizer import from_bytes

PIECE_SIZE = 1 << 20
_ENCODINGS = ["utf_8", "utf_16", "gb18030"]

# Stands for bytes that do not decode, so that they spoil one record and not the whole file.
# No decoder gives a lone surrogate otherwise.
UNDECODABLE = "\udfff"
_MARK = "sandayi.mark"


def _mark(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return UNDECODABLE, error.end


codecs.register_error(_MARK, _mark)


def pieces_of(file: BinaryIO) -> Iterator[str]:
    """The text, with every line ending as `\\n`. The first piece decides the encoding."""
    head = file.read(PIECE_SIZE)
    bytes_decoder = codecs.getincrementaldecoder(_encoding_of(head))(_MARK)
    decoder = io.IncrementalNewlineDecoder(bytes_decoder, translate=True)
    for piece in chain([head], iter(lambda: file.read(PIECE_SIZE), b"")):
        yield decoder.decode(piece)
    yield decoder.decode(b"", final=True)


def _encoding_of(head: bytes) -> str:
    if len(head) == PIECE_SIZE:
        # Ends at a quotation mark and at an even length, which splits no character in any of them.
        head = head[: (head.rfind(b'"') + 1) // 2 * 2]
    # Cards and full-width letters look like noise to the library's ranking, so it only says which
    # encodings fit. UTF-8, JSON's own, wins whenever it does.
    fitting = {match.encoding for match in from_bytes(head, cp_isolation=_ENCODINGS, threshold=inf)}
    return next((name for name in _ENCODINGS if name in fitting), "utf_8")
