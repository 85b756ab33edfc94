"""Values that no field expects."""

from urllib.parse import quote, urlencode

HUGE = [2**31, 2**63 - 1, 2**63, -(2**63) - 1, 10**30, 253_402_300_800_000]
NUMBERS = [*HUGE, -1, 0, 1, 2, 5, 10**9]
TEXTS = [
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "\ud800",
        "\r\nx: y",
        "\u202e",
        "%",
        "%(x)s",
        "\\",
        "'\"<&",
        "#",
        "王#2",
    ),
    *("²", "１２", "٣", "1e400", "nan", "1.5", "1/0", "1 2 3", "9" * 5_000, "ﷺ" * 50, "😀" * 70),
    *("0001-01-01", "9999-12-31", "0001-01-01T00:00", "9999-12-31T23:59", "2027-02-30", "24:00"),
    *("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "Asia", "../x", "//[", "a.b:c-d"),
    *("null", "true", "[]", "{}", "[" * 5_000, '[{"name":"\\u0000"}]', "t" + "0" * 24),
]
# Those that have done the most harm, which are therefore sent most often.
_WORST = ["a\0b", "\ud800", "", "²", str(2**31), str(2**63), "9999-12-31", "0001-01-01"]
AS_TYPED = [*TEXTS, *map(str, NUMBERS)]
TYPED = AS_TYPED + _WORST * 10
AS_JSON = [*TEXTS, *NUMBERS, None, True, 1.5, 1e308, [], {}, [None], [[]], {"": None}]


def places_in(value):
    """Each container inside a JSON value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def utf8(text):
    return text.encode("utf-8", "surrogatepass")


def in_path(text):
    return quote(utf8(text), safe="") or "-"


def in_query(pairs):
    return urlencode(pairs, doseq=True, errors="surrogatepass")
