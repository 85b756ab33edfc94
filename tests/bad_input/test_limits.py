"""Input far past each limit, given to real processes that have little memory and processor time."""

import json
import re
import select
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from sandayi.wiring import open_club
from tests.accounts.people import client_for, make_public, person
from tests.backups.clubs import back_up
from tests.bad_input import bombs
from tests.bad_input.samples import WORKBOOK
from tests.commands.running import COMMAND
from web.access import COOKIE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")

MEBIBYTE = 2**20
# RLIMIT_DATA counts what can be written to, and not the address space that threads only reserve.
MEMORY, PROCESSOR_SECONDS = 256 * MEBIBYTE, 30
ENDLESS = "/dev/zero"
RUN_ALL = """
import json, sys
from tests.commands.running import run
results = [run(*arguments) for arguments in json.load(sys.stdin)]
print(json.dumps([(one.exit_code, one.output) for one in results]))
"""


def capped(command, **options):
    caps = f'ulimit -d {MEMORY // 1024}; ulimit -t {PROCESSOR_SECONDS}; exec "$@"'
    return subprocess.Popen(
        ["sh", "-c", caps, "sh", *map(str, command)],
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        text=True,
        **options,
    )


def test_files(club, tmp_path):
    def file(content):
        (path := tmp_path / f"{len(list(tmp_path.iterdir()))}.file").write_bytes(content)
        return str(path)

    with Path(long_line := file(b'{"game": "')).open("r+b") as sparse:
        sparse.truncate(MEMORY + MEBIBYTE)
    back_up(club, tmp_path / "club.zip")
    backup, data = (tmp_path / "club.zip").read_bytes(), ("--data", str(tmp_path / "new"))
    cases = [
        ("1000000 characters", "score", long_line),
        ("100 levels", "score", file(b"[" * 10**6)),
        ("100 levels", "import", file(b'{"a":' * 10**5), *data),
        ("too large", "roster", ENDLESS),
        ("too large", "roster", file(bombs.zip_bomb(WORKBOOK, bombs.STRINGS))),
        ("damaged", "roster", file(bombs.zip_bomb(WORKBOOK, bombs.STRINGS, declared=100))),
        ("too large", "roster", file(bombs.sparse_sheet())),
        ("too large", "roster", file(bombs.sparse_old_sheet())),
        ("too large", "roster", file(bombs.one_long_text_in_every_cell())),
        ("too large", "roster", file(bombs.one_sheet_named_again_and_again())),
        ("not a tournament bundle", "verify", ENDLESS),
        ("1000000 bytes", "verify", file(bombs.gzip_bomb(b"sandayi bundle 1\n"))),
        ("100 times", "restore", file(bombs.zip_bomb(backup, "events.tsv")), *data),
        ("damaged", "restore", file(bombs.zip_bomb(backup, "events.tsv", declared=100)), *data),
        ("not a sandayi backup", "restore", file(bombs.a_million_members()), *data),
        ("not a sandayi backup", "restore", ENDLESS, *data),
        ("not a receipt", "check-receipt", ENDLESS, *data),
        ("not a receipt", "check-receipt", file(b"[" * 10**5), *data),
    ]
    process = capped([sys.executable, "-c", RUN_ALL], stdin=subprocess.PIPE)
    results = json.loads(process.communicate(json.dumps([case[1:] for case in cases]))[0])
    for (cause, *command), (status, output) in zip(cases, results, strict=True):
        assert status == 2 and cause in output, (command, output)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A director's client of a capped server, which has to outlive every test in silence."""
    folder = tmp_path_factory.mktemp("capped")
    with open_club(folder / "club") as club:
        make_public(club)
        director = person(club, "王芳", "director")
    with (folder / "errors").open("w") as errors:
        server = capped([*COMMAND, "serve", "--data", folder / "club", "--port", 0], stderr=errors)
    with server:
        try:
            address = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
            with client_for(address, director) as client:
                yield client
                assert client.get("/api/account").status_code == 200
        finally:
            server.terminate()
    assert "Traceback" not in (folder / "errors").read_text()


def answer_to_endless(site, start, piece):
    """The server has to answer or hang up before it has been sent twice its memory."""
    address = urlsplit(str(site.base_url))
    with socket.create_connection((address.hostname, address.port), timeout=60) as line:
        line.sendall(start)
        with suppress(ConnectionError):
            for _ in range(2 * MEMORY // len(piece)):
                line.sendall(piece)
                if select.select([line], [], [], 0)[0]:
                    break
        return line.recv(12)


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("/api/sign-in", "application/json"),
        ("/api/replay", "application/json"),
        ("/sign-in", "multipart/form-data; boundary=b"),
        ("/replay", "multipart/form-data; boundary=b"),
    ],
)
def test_a_body_without_end(site, path, kind):
    start = (
        f"POST {path} HTTP/1.1\r\nhost: a\r\ncontent-type: {kind}\r\ntransfer-encoding: chunked"
    ).encode()
    part = b'--b\r\ncontent-disposition: form-data; name="file"; filename="a"\r\n\r\n'
    first, piece = (b"%x\r\n%b\r\n" % (len(chunk), chunk) for chunk in (part, b" " * 2**16))
    assert answer_to_endless(site, start + b"\r\n\r\n" + first, piece) == b"HTTP/1.1 413"


@pytest.mark.parametrize(
    ("start", "piece"),
    [(b"GET /", b"a"), (b"GET / HTTP/1.1\r\nx: ", b"a"), (b"GET / HTTP/1.1\r\n", b"x: a\r\n")],
    ids=["address", "header", "list of headers"],
)
def test_a_request_head_without_end(site, start, piece):
    assert answer_to_endless(site, start, piece * 2**14) == b"HTTP/1.1 400"


def test_deep_nesting(site):
    deep = b"[" * 500_000
    for response in (
        site.post("/api/members", content=b'{"other":' + deep),
        site.post("/api/direct/tournaments", content=b'{"plan":{"rules":{"a":' + deep),
        site.post("/api/replay", content=deep),
        site.post("/api/receipts/check", content=deep),
        site.post("/direct/tournaments/t/roster/confirm", data={"people": '[{"a":' + "[" * 9_000}),
    ):
        assert response.status_code in (400, 422), response.request.url


def test_an_oversized_socket_message(site):
    address = str(site.base_url.join("/api/live").copy_with(scheme="ws"))
    token = {"authorization": f"Bearer {site.cookies[COOKIE]}"}
    for pieces in (3, 2 * MEMORY // 2**13):
        wire = connect(address, additional_headers=token, proxy=None)
        with wire, pytest.raises(ConnectionClosed) as closing:
            wire.send(b" " * 2**13 for _ in range(pieces))
            wire.recv(60), wire.recv(60)
        # A client that is still sending may lose the farewell.
        assert pieces > 3 or closing.value.rcvd.code == 1009
