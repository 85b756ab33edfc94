"""Serving a club's site, for `serve` and `demo`."""

import asyncio
import errno
import gc
import signal
import socket
import sys
from collections.abc import Awaitable, Callable
from ipaddress import IPv4Address, ip_address

import ifaddr
import segno
import uvicorn

from application.backups.daily import DailyBackups
from application.club import Club
from domain.errors import Refused
from sandayi.server_log import open_server_log
from sandayi.site import ServedSite
from web.app import create_app
from web.i18n import N_, Language, translate
from web.live.direct import DirectSocket

LARGEST_REQUEST_HEAD = 64 * 1024
LARGEST_SOCKET_MESSAGE = 16 * 1024
MOST_OPEN_FILES = 10_240  # Where the system names no limit; macOS then refuses more.


def listen(host: str, port: int) -> socket.socket:
    """Taken before any work is done, so that a port in use is reported at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=4096)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refused("port_in_use", port=port) from None
        cause = getattr(error, "strerror", None) or str(error)
        raise Refused("cannot_listen", host=host, port=port, cause=cause.split(" (")[0]) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or replies wait 40 ms.
    return listener


def address_of(listener: socket.socket) -> str:
    """The site's address on this computer."""
    host, port = listener.getsockname()[:2]
    return _url("127.0.0.1" if ip_address(host).is_unspecified else host, port)


def hall_addresses(listener: socket.socket) -> list[str]:
    """Where phones on the same network find the site, likeliest first."""
    host, port = listener.getsockname()[:2]
    if not ip_address(host).is_unspecified:
        return [] if ip_address(host).is_loopback else [_url(host, port)]
    own = [IPv4Address(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4]
    usable = [ip for ip in own if not (ip.is_loopback or ip.is_link_local)]
    # Home and hall routers hand out 192.168; VPNs and containers mostly take the other ranges.
    usable.sort(key=lambda ip: ip.packed[0] != 192)
    return [_url(str(ip), port) for ip in usable]


def serve_site(
    club: Club,
    listener: socket.socket,
    language: Language,
    public_address: str | None = None,
    first: Callable[[], Awaitable[None]] | None = None,
    backups: DailyBackups | None = None,
) -> None:
    """Runs until interrupted. `first` runs on the site's event loop, before it opens."""
    open_server_log()
    app = create_app(club)
    _tune_process()
    for_phones = [public_address.rstrip("/")] if public_address else hall_addresses(listener)
    app.state.hall_address = next(iter(for_phones), None)
    app.state.address, app.state.backups = address_of(listener), backups
    config = uvicorn.Config(
        app,
        log_config=None,  # Its own would write exceptions' texts.
        log_level="warning",
        access_log=False,
        lifespan="off",
        server_header=False,
        timeout_graceful_shutdown=3,
        http="h11",  # The other parser keeps a request's headers however long they go on.
        h11_max_incomplete_event_size=LARGEST_REQUEST_HEAD,
        ws=DirectSocket,
        ws_max_size=LARGEST_SOCKET_MESSAGE,
        ws_per_message_deflate=False,
    )
    server = uvicorn.Server(config)

    async def run() -> None:
        if first:
            await first()
        # Uvicorn raises the signal that stopped it again, which must not cut the clean-up short.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, server.handle_exit)
        async with ServedSite(app, server, backups).running():
            _welcome(club, address_of(listener), for_phones, language)
            await server.serve([listener])

    with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
        runner.run(run())


def _tune_process() -> None:
    # The writer's thread needs the interpreter several times a commit, and would wait 5 ms.
    sys.setswitchinterval(0.0005)
    # A collection stops every table. Young ones are kept short, yet rarer than batches of moves,
    # and full ones (most of a second with 4,000 sockets) rare.
    gc.freeze()
    gc.set_threshold(2_500, 1, 1_000)
    if sys.platform != "win32":
        import resource

        # Each phone is an open file, and macOS allows 256 unless asked.
        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = MOST_OPEN_FILES if most == resource.RLIM_INFINITY else most
        if 0 <= usual < allowed:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))


def _welcome(club: Club, address: str, for_phones: list[str], language: Language) -> None:
    print(translate(language, "The site is at %(address)s (Ctrl+C stops it).", address=address))
    if for_phones:
        print(translate(language, "On phones: %(address)s", address="  ".join(for_phones)))
        if sys.stdout.isatty():
            segno.make_qr(for_phones[0]).terminal(compact=True)
    print(translate(language, "The club's folder: %(path)s", path=club.databases.folder.resolve()))
    if not club.hosting:
        text = N_("Another server is the host. This one answers pages and the API, and stands by.")
        print(translate(language, text))
    elif path := club.accounts.set_up_link():
        print(translate(language, "Open this link to set up the club. It works once:"))
        print(f"  {address}{path}")
    sys.stdout.flush()


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
