"""Links that hold a secret: their full address, their QR code, and keeping them private."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from fastapi import Request, Response
from msgspec import Struct

from application.accounts.service import ENTER_PATH, JOIN_PATH, SET_UP_PATH

_NAMES = "|".join(path.strip("/") for path in (ENTER_PATH, JOIN_PATH, SET_UP_PATH, "calendar"))
_SECRET = re.compile(rf"((?:/|%2F)(?:{_NAMES})(?:/|%2F))[^\s?&]+", re.IGNORECASE)


class Link(Struct, frozen=True):
    """`reaches_phones` is false if the address leads only to the computer that opens it."""

    url: str
    reaches_phones: bool

    @property
    def qr_code(self) -> str:
        """An SVG image, as the address for an `img`."""
        code = segno.make_qr(self.url, error="m")
        return code.svg_data_uri(omitsize=True, light="#fff")


def link_to(request: Request, path: str) -> Link:
    """A director at the laptop browses 127.0.0.1, which is no use to a phone. So whoever serves
    the site on a network gives its address there as `app.state.hall_address`."""
    site = str(request.base_url)
    if _is_local(site):
        site = getattr(request.app.state, "hall_address", None) or site
    return Link(site.rstrip("/") + path, not _is_local(site))


def private(response: Response) -> Response:
    """For a response with a secret in its address or its body."""
    # Under "no-referrer" the page's own forms would arrive with "Origin: null".
    response.headers.update({"referrer-policy": "strict-origin", "cache-control": "no-store"})
    return response


def without_secrets(text: str) -> str:
    return _SECRET.sub(r"\1***", text)


def _is_local(site: str) -> bool:
    host = urlsplit(site).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
