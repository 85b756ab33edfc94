"""Static files, under a path that changes with their contents, so browsers keep them for good."""

from functools import cache
from hashlib import sha256
from pathlib import Path, PurePosixPath

from fastapi import APIRouter, Response

from domain.errors import Refused

STATIC = Path(__file__).parent / "static"
STYLES = Path(__file__).parent / "styles"
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

router = APIRouter()


def static_url(name: str) -> str:
    return f"/static/{_version()}/{name}"


@router.get("/static/{version}/{name:path}")
async def static_file(version: str, name: str) -> Response:
    if name not in _files():
        raise Refused("not_found")
    keep = "public, max-age=31536000, immutable" if version == _version() else "no-cache"
    media_type = MEDIA_TYPES[PurePosixPath(name).suffix]
    return Response(_files()[name], media_type=media_type, headers={"cache-control": keep})


@cache
def _files() -> dict[str, bytes]:
    paths = [path for path in sorted(STATIC.rglob("*")) if path.suffix in MEDIA_TYPES]
    files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
    return files | {"site.css": b"\n".join(map(Path.read_bytes, sorted(STYLES.glob("*.css"))))}


@cache
def _version() -> str:
    return sha256(b"".join(_files().values())).hexdigest()[:10]
