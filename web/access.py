"""Who may see the club's pages."""

from fastapi.requests import HTTPConnection


def may_read(connection: HTTPConnection) -> None:
    """Guards every `router`. Everyone is admitted."""
