"""The site. To add pages or API routes, add a module to `web.pages` or `web.api`.

A module's `router` is served to those who `may_read` the club, and its `open_router` to anyone.
Handlers that read the database are plain `def`, so that they never block the event loop.
"""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from types import ModuleType

from fastapi import APIRouter, Depends, FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from application.club import Club
from web import api, assets, pages
from web.access import may_read, same_site, user_of
from web.errors import ERROR_HANDLERS
from web.headers import SecuredApp
from web.standby import Standby
from web.structs import describe

LARGEST_BODY = 1 << 20  # A route that takes files names its own `max_body_size`.


def create_app(club: Club) -> FastAPI:
    """The caller runs the club's background work."""
    app = SecuredApp(
        docs_url=None,
        redoc_url=None,
        dependencies=[Depends(same_site)],
        exception_handlers=ERROR_HANDLERS,
        max_body_size=LARGEST_BODY,
    )
    app.state.club = club
    app.include_router(assets.router, include_in_schema=False)
    for package in (pages, api):
        for router in _routers(package, "open_router"):
            app.include_router(
                router, include_in_schema=package is api, dependencies=[Depends(user_of)]
            )
        for router in _routers(package, "router"):
            guard = [Depends(may_read)]
            app.include_router(router, include_in_schema=package is api, dependencies=guard)
    app.openapi = cache(lambda: describe(app))  # type: ignore[method-assign]
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Standby, post=club.post)
    return app


def _routers(package: ModuleType, name: str) -> Iterator[APIRouter]:
    for found in pkgutil.iter_modules(package.__path__):
        module = import_module(f"{package.__name__}.{found.name}")
        if hasattr(module, name):
            yield getattr(module, name)
