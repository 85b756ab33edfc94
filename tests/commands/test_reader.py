import io
import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from application.records.framing import DEEPEST_NESTING, LONGEST_RECORD, values_in
from application.records.reader import read_file, read_text
from application.records.text import PIECE_SIZE, pieces_of
from domain.errors import Malformed
from domain.record import parse_record
from tests.commands.running import NAMES, lines, record
from web.wording.records import explain_at

THREE = [record(0), record(1, "bendi"), record(2)]


def dumps(value, **options):
    return json.dumps(value, ensure_ascii=False, **options)


FORMS = {
    "lines": lambda records: lines(*records),
    "lines with blanks": lambda records: "\n \n" + lines(*records).replace("\n", "\n\n").rstrip(),
    "joined files": lambda records: "".join("\ufeff" + lines(r) for r in records),
    "array on one line": dumps,
    "pretty array": lambda records: dumps(records, indent=2),
    "unindented array": lambda records: dumps(records, indent=0),
    "array, a record a line": lambda records: "[\n" + ",\n".join(map(dumps, records)) + "\n]",
    "pretty objects": lambda records: "\n".join(dumps(r, indent=2) for r in records),
}


def outcomes(found):
    return [r.code if isinstance(r, Malformed) else "ok" for _, r in found]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("count", [0, 1, 3])
def test_every_form_gives_the_same_records(form, count):
    found = [r for _, r in read_text(FORMS[form](THREE[:count]))]
    assert found == [parse_record(r) for r in THREE[:count]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_line_endings_and_typed_cards(encoding, newline):
    typed = record(
        hands=[hand.replace("S", "♠").replace(" ", "、") for hand in record()["hands"]],
        actions=[action.replace("play", "ｐｌａｙ") for action in record()["actions"]],
    )
    data = lines(typed, typed).replace("\n", newline).encode(encoding)
    found = [(place.line, r) for place, r in read_file(io.BytesIO(data))]
    assert found == [(1, parse_record(record())), (2, parse_record(record()))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
@pytest.mark.parametrize("shift", range(3))
def test_a_character_may_straddle_the_end_of_the_head(encoding, shift):
    text = lines({"players": NAMES, "note": "x" * shift + "牌😀" * (PIECE_SIZE // 5)})
    assert "".join(pieces_of(io.BytesIO(text.encode(encoding)))) == text


@pytest.mark.parametrize(
    "bad",
    [
        *("{", "[", "]", "}", "oops", "[1, 2]", "null", '"text"', '{"game": "anshan",', '{"a": ['),
        *('{"rules": {"a": 1},', "{} {}", '{"a": "cut', "9" * 5000, "[" * 50_000),
    ],
    ids=lambda bad: bad[:20],
)
@pytest.mark.parametrize("at", range(3))
def test_a_bad_line_anywhere_is_one_malformed_record(bad, at):
    rows = [record(), record()]
    rows.insert(at, bad)
    found = list(read_text(lines(*rows)))
    assert [place.line for place, r in found if isinstance(r, Malformed)] == [at + 1]
    assert len(found) == 3


def test_lines_are_told_apart_even_if_all_are_broken():
    assert outcomes(read_text('{"game": "a"\n{"game"\n')) == ["json_cut_short"] * 2


def test_an_undecodable_byte_spoils_only_its_record():
    good = lines(record()).encode()
    data = good + good.replace("王".encode(), b"\xff") + good
    assert outcomes(read_file(io.BytesIO(data))) == ["ok", "bad_encoding", "ok"]


def test_a_syntax_error_in_an_array_is_located_and_ends_the_reading():
    text = dumps(THREE, indent=2).replace('"bendi",', '"bendi"')
    (_, first), (place, problem) = read_text(text)
    line = text[: text.index('"bendi"')].count("\n") + 1
    assert first == parse_record(THREE[0])
    assert explain_at(problem, place, "en") == (
        f"record 2, line {line - 1}: This is not valid JSON: see line {line + 1}, column 5, "
        'at “"rules": {”. Nothing after this was read.'
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (dumps(THREE)[:-1], ["ok", "ok", "ok", "json_cut_short"]),
        (dumps(THREE)[:-50], ["ok", "ok", "json_cut_short"]),
        (dumps([THREE[0], 7, THREE[0]]), ["ok", "not_an_object", "ok"]),
        (dumps(THREE[0], indent=2).replace('"anshan",', '"anshan"'), ["bad_json"]),
        ("// hands\n" + dumps(THREE, indent=2), ["bad_json"]),
    ],
    ids=["unclosed", "cut", "a number", "one object", "a note above"],
)
def test_broken_documents(text, expected):
    assert outcomes(read_text(text)) == expected


def test_limits():
    def nested(depth):
        return record(extra=json.loads("[" * (depth - 1) + "]" * (depth - 1)))

    long = record(note="x" * LONGEST_RECORD * 3)
    data = lines(long, nested(DEEPEST_NESTING), nested(DEEPEST_NESTING + 1)).encode()
    assert outcomes(read_file(io.BytesIO(data))) == ["record_too_long", "ok", "nested_too_deep"]
    data = dumps([record(), long]).encode()
    assert outcomes(read_file(io.BytesIO(data))) == ["ok", "record_too_long"]


@pytest.mark.parametrize("form", ["lines", "array on one line", "pretty array"])
def test_memory_does_not_grow_with_the_file(form):
    file = io.BytesIO(FORMS[form]([{"note": "x" * 10_000}] * 3_000).encode())
    tracemalloc.start()
    count = sum(isinstance(value, dict) for _, value in values_in(pieces_of(file)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 3_000
    assert peak < 15_000_000


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters(), max_size=8),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=8,
)


@settings(max_examples=80)
@given(
    st.lists(st.dictionaries(st.text(max_size=3), VALUES, min_size=1, max_size=3), max_size=4),
    st.data(),
)
def test_any_objects_come_back_from_any_form(objects, data):
    text = FORMS[data.draw(st.sampled_from(list(FORMS)))](objects)
    text = text.encode("utf-8", "backslashreplace").decode()
    assert [value for _, value in values_in(iter([text]))] == json.loads(json.dumps(objects))


@settings(max_examples=200)
@given(st.sampled_from([*record(), "id", "played_at", "ladder"]), VALUES)
def test_any_value_under_any_key_is_read_or_explained(key, value):
    changed = record() | ({"rules": {key: value}} if key == "ladder" else {key: value})
    [(place, found)] = read_text(json.dumps(changed))
    if isinstance(found, Malformed):
        assert explain_at(found, place, "en").startswith("record 1, line 1: ")
        assert explain_at(found, place, "zh").isprintable()
