"""Strategies that spoil a sound file a little, so that its reader gets far before it stumbles."""

import copy
import io
import json
import re
import warnings
from zipfile import ZIP_DEFLATED, ZipFile

from hypothesis import strategies as st

from tests.bad_input.junk import AS_JSON, AS_TYPED, places_in, utf8

_SIGNS = [bytes([sign]) for sign in b'\0\xff\n\r\t",;[]{}\\<>&'] + [
    b"\xff" * 4,
    b"\xff\xff\xff\x7f",
]
_PIECES = st.sampled_from([*_SIGNS, *map(utf8, AS_TYPED)]) | st.binary(min_size=1, max_size=8)
_WORD = re.compile(rb"[0-9]+|[A-Za-z]+")
# Hypothesis prefers small numbers, and these should fall anywhere in a file.
_SPREAD = st.integers(0, 2**32).map(lambda n: n * 2_654_435_761 % 2**32)


def pick(draw, among):
    return among[draw(_SPREAD) % len(among)]


@st.composite
def spoiled(draw, sound):
    data = bytearray(sound)
    for _ in range(draw(st.integers(1, 3))):
        at, size = pick(draw, range(len(data) + 1)), draw(st.integers(1, 200))
        match pick(draw, ["flip", "cut", "drop", "splice", "insert", "overwrite", "word", "word"]):
            case "flip":
                data[at : at + 1] = bytes(byte ^ 1 << size % 8 for byte in data[at : at + 1])
            case "cut":
                del data[at:]
            case "drop":
                del data[at : at + size]
            case "splice":
                data[at:at] = data[pick(draw, range(len(data) + 1)) :][:size]
            case "insert":
                data[at:at] = draw(_PIECES)
            case "overwrite":
                piece = draw(_PIECES)[:8]
                data[at : at + len(piece)] = piece
            case "word" if word := _WORD.search(bytes(data), at):
                data[word.start() : word.end()] = draw(_PIECES)
    return bytes(data)


@st.composite
def retyped(draw, sound):
    """The JSON of a value in which one part has been replaced, dropped or repeated."""
    value = copy.deepcopy(sound)
    places = list(places_in(value))
    holder, key = pick(draw, places)
    match pick(draw, ["junk", "junk", "junk", "other", "drop", "repeat"]):
        case "junk":
            holder[key] = pick(draw, AS_JSON)
        case "other":
            elsewhere, its_key = pick(draw, places)
            holder[key] = copy.deepcopy(elsewhere[its_key])
        case "drop":
            del holder[key]
        case "repeat":
            holder[key] = holder[key] * 2 if isinstance(holder[key], list | str) else [holder[key]]
    return json.dumps(value, separators=(",", ":")).encode()


def bad_json(sound):
    return retyped(sound) | spoiled(json.dumps(sound, ensure_ascii=False).encode())


def members_of(archive):
    with ZipFile(io.BytesIO(archive)) as opened:
        return [(name, opened.read(name)) for name in opened.namelist()]


def zipped(members):
    packed = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in members:
            archive.writestr(name, content, compresslevel=1)
    return packed.getvalue()


def with_member(archive, name, content):
    return zipped((dict(members_of(archive)) | {name: content}).items())


@st.composite
def repacked(draw, sound):
    """A sound ZIP file, of which one member is missing, doubled, another's or spoiled."""
    members = members_of(sound)
    name, content = members.pop(pick(draw, range(len(members))))
    match pick(draw, ["drop", "double", "swap", "spoil", "spoil", "spoil", "spoil"]):
        case "double":
            members += draw(st.permutations([(name, content), (name, draw(spoiled(content)))]))
        case "swap":
            members.append((name, pick(draw, members)[1]))
        case "spoil":
            members.append((name, draw(spoiled(content))))
    return zipped(members)
