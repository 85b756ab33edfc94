"""Who may do what. Roles share one stream, so that two changes can never remove both of the last
two administrators."""

from collections.abc import Mapping
from typing import Literal, cast

from domain.errors import Refused
from domain.events import Event

ROLES_STREAM = "roles"

Role = Literal["player", "director", "administrator"]
Roles = Mapping[str, Role]  # By player id. Anyone not in it is a player.


class AccountOpened(Event, frozen=True):
    """In a player's own stream: they were first given a way to sign in."""

    topic = "account.opened.1"


class RoleGranted(Event, frozen=True):
    topic = "role.granted.1"
    player: str
    role: Role


def evolve(roles: Roles, event: Event) -> Roles:
    granted = cast(RoleGranted, event)
    return {**roles, granted.player: granted.role}


def grant(roles: Roles, player: str, role: Role, by: str | None) -> list[Event]:
    """`by` is None for the program itself, which may grant anything."""
    if by is not None and roles.get(by) != "administrator":
        raise Refused("forbidden")
    if roles.get(player, "player") == role:
        return []
    if _administrators(roles) == [player]:
        raise Refused("last_administrator")
    return [RoleGranted(player, role)]


def grant_first_administrator(roles: Roles, player: str) -> list[Event]:
    if _administrators(roles):
        raise Refused("link_invalid")
    return [RoleGranted(player, "administrator")]


def may_issue_code(issuer: Role, holder: Role) -> bool:
    """Whoever issues a sign-in code sees it, and so could use it."""
    return issuer == "administrator" or (issuer == "director" and holder == "player")


def _administrators(roles: Roles) -> list[str]:
    return [player for player, role in roles.items() if role == "administrator"]
