"""Signing up, in and out. A call that signs someone in returns the new session's secret.

`by` is the id of whoever asks, and None for the program itself.
"""

import secrets
from asyncio import to_thread
from collections.abc import Sequence

from application.accounts.credentials import Credential, Credentials, Kind
from application.accounts.guesses import PasswordGuesses
from application.accounts.members import Members, clean_label, clean_settings
from application.accounts.names import clean_name
from application.accounts.passwords import Passwords
from application.clock import Clock
from application.rations import Allowance
from domain import roles
from domain.club import ClubSettings
from domain.errors import Malformed, Refused
from domain.players import clean_handle
from domain.roles import Role
from projections.base import Page
from projections.players import folded
from projections.reads import Reads
from projections.roles import Member

# The paths of links, each followed by a secret.
SET_UP_PATH = "/set-up/"
ENTER_PATH = "/enter/"
JOIN_PATH = "/join/"

MOST_CODES = 200


class SignedIn(Member, frozen=True):
    credential: Credential


class Account(Member, frozen=True):
    has_password: bool
    has_code: bool


class Accounts:
    def __init__(
        self, credentials: Credentials, members: Members, reads: Reads, clock: Clock
    ) -> None:
        self.members = members
        self.passwords = Passwords()
        self._credentials = credentials
        self._reads = reads
        self._guesses = PasswordGuesses(clock)
        # Kept apart, so that a flood of made-up names cannot push a real one out of memory.
        self._guesses_at_nobody = PasswordGuesses(clock)
        self._join_guesses = Allowance(clock, burst=100, seconds=1)

    def close(self) -> None:
        self.passwords.close()

    def identify(self, secret: str, *kinds: Kind) -> SignedIn | None:
        """Reads the tables every time, so that a revocation or a new role holds at once."""
        return self._holder(self._credentials.find(secret, *kinds))

    # The first administrator

    def set_up_link(self) -> str | None:
        if self._reads.members.administrators():
            return None
        return SET_UP_PATH + self._credentials.issue_link("set_up")

    def check_set_up_link(self, secret: str) -> Credential:
        link = self._credentials.find(secret, "set_up")
        if link is None or self._reads.members.administrators():
            raise Refused("link_invalid")
        return link

    async def set_up(self, secret: str, settings: ClubSettings, name: str, password: str) -> str:
        """Whoever has the link has the computer, and so may claim a name that was imported."""
        link = await to_thread(self.check_set_up_link, secret)
        settings, member = clean_settings(settings), await self._called(name)
        name = member.handle if member else clean_name(name)
        hashed = await self.passwords.hash(password)
        if not await to_thread(self._credentials.revoke, link):
            raise Refused("link_invalid")
        first = (member or await self.members.join(name, namesake=True)).id
        await self.members.change_roles(lambda r: roles.grant_first_administrator(r, first), first)
        await self.members.change_settings(settings, first)
        return await self._open_with_password(first, hashed)

    def administrator_link(self, administrator: Member) -> str:
        """Signs in once, with the right to set a new password."""
        return ENTER_PATH + self._credentials.issue_link("link", administrator.id)

    # Signing up and in

    def join_code(self, renew: bool = False) -> str:
        return self._credentials.join_code(renew)

    async def sign_up(
        self, join_code: str, name: str, password: str, address: str, namesake: bool = False
    ) -> str:
        right = folded(await to_thread(self.join_code)).encode()
        self._join_guesses.check(address)
        if not secrets.compare_digest(folded(join_code[:100]).encode(errors="replace"), right):
            self._join_guesses.charge(address)
            raise Refused("wrong_join_code")
        name = clean_name(name)
        hashed = await self.passwords.hash(password)
        member = await self.members.join(name, namesake)
        return await self._open_with_password(member.id, hashed)

    async def sign_in(self, name: str, password: str, address: str) -> str:
        proof = await self._check_password(await self._called(name), name, password, address)
        if proof is None or await to_thread(self._holder, proof) is None:
            raise Refused("wrong_name_or_password")
        return await to_thread(self._credentials.open_session, proof)

    def holder_of_link(self, secret: str) -> SignedIn:
        """Who a QR code or an administrator's link would sign in. It does not use the link up."""
        holder = self.identify(secret, "code", "link")
        if holder is None:
            raise Refused("link_invalid")
        return holder

    def enter(self, secret: str) -> str:
        return self._credentials.open_session(self.holder_of_link(secret).credential)

    def sign_out(self, user: SignedIn) -> None:
        self._credentials.revoke(user.credential)

    # One's own account

    def has_password(self, user: SignedIn) -> bool:
        return self._password(user.id) is not None

    def needs_current_password(self, user: SignedIn) -> bool:
        """A QR code or a link is how someone who has forgotten their password sets another."""
        by_link = user.credential.made_with in ("code", "link")
        return not (by_link and user.credential.kind == "session") and self.has_password(user)

    async def change_password(self, user: SignedIn, current: str, new: str, address: str) -> None:
        needed = await to_thread(self.needs_current_password, user)
        if needed and not await self._check_password(user, user.handle, current, address):
            raise Refused("wrong_password")
        hashed = await self.passwords.hash(new)
        await to_thread(self._credentials.set_password, user.id, hashed, user.credential)

    def tokens(self, user: SignedIn) -> list[Credential]:
        return self._credentials.held([user.id], "token")

    def issue_token(self, user: SignedIn, label: str) -> tuple[str, Credential]:
        return self._credentials.issue_token(user.credential, clean_label(label))

    def revoke_token(self, user: SignedIn, id: str) -> None:
        token = next((token for token in self.tokens(user) if token.id == id), None)
        if token is None:
            raise Refused("not_found")
        self._credentials.revoke(token)

    # Other people's accounts

    def roll(self, text: str = "", page: int = 1) -> Page[Account]:
        found = self._reads.members.search(text, page)
        return Page(self.with_ways_in(found.items), found.page, found.more)

    def with_ways_in(self, members: list[Member]) -> list[Account]:
        held = self._credentials.held((member.id for member in members), "password", "code")
        has = {(credential.player, credential.kind) for credential in held}
        return [
            Account(m.id, m.handle, m.role, (m.id, "password") in has, (m.id, "code") in has)
            for m in members
        ]

    async def sign_in_link(self, player: str, by: str | None = None) -> str:
        """The path in the player's QR code. It works until it is revoked or issued anew."""
        from_director = await self._check_issuer(player, by) == "director"
        await self.members.open_account(player, by)
        issue = self._credentials.issue_code
        return ENTER_PATH + await to_thread(issue, player, from_director, by == player)

    async def sign_in_links(self, players: Sequence[str], by: str) -> list[tuple[Member, str]]:
        """Checks them all first, so that a refusal ends nobody's code."""
        once = dict.fromkeys(players)
        if not 0 < len(once) <= MOST_CODES:
            raise Malformed("bad_code_count", most=MOST_CODES)
        for player in once:
            await self._check_issuer(player, by)
        return [(await self.members.get(one), await self.sign_in_link(one, by)) for one in once]

    async def revoke_code(self, player: str, by: str | None = None) -> None:
        await self._check_issuer(player, by)
        await to_thread(self._credentials.revoke_code, player, by == player)

    async def grant(self, player: str, role: Role, by: str | None = None) -> None:
        await self.members.get(player)
        await self.members.change_roles(lambda held: roles.grant(held, player, role, by), by)
        if role != "player":
            await to_thread(self._credentials.revoke_from_directors, player)

    async def erase(self, player: str, by: str) -> None:
        """Nobody erases themselves, so the club keeps an administrator who is signed in."""
        if player == by:
            raise Refused("cannot_erase_oneself")
        await self.grant(player, "player", by)  # Of two who erase each other, this stops one.
        await to_thread(self._credentials.erase, player)

    async def _check_issuer(self, player: str, by: str | None) -> Role:
        issuer = await self.members.role_of(by)
        if not roles.may_issue_code(issuer, (await self.members.get(player)).role):
            raise Refused("forbidden")
        return issuer

    def _holder(self, credential: Credential | None) -> SignedIn | None:
        member = self._reads.members.get(credential.player) if credential else None
        # A promotion revokes what directors have seen; this covers a crash or a race in between.
        if not credential or not member or (credential.from_director and member.directs):
            return None
        return SignedIn(member.id, member.handle, member.role, credential)

    def _password(self, player: str) -> Credential | None:
        return next(iter(self._credentials.held([player], "password")), None)

    async def _called(self, name: str) -> Member | None:
        try:
            return await to_thread(self._reads.members.called, clean_handle(name))
        except Malformed:
            return None

    async def _check_password(
        self, member: Member | None, name: str, password: str, address: str
    ) -> Credential | None:
        guesses = self._guesses if member else self._guesses_at_nobody
        key = member.id if member else folded(name[:200])
        guesses.begin(key, address)
        stored = await to_thread(self._password, member.id) if member else None
        right = await self.passwords.matches(stored.digest if stored else None, password)
        guesses.end(key, address, right)
        return stored if right else None

    async def _open_with_password(self, player: str, hashed: str) -> str:
        await self.members.open_account(player, player)
        password = await to_thread(self._credentials.set_password, player, hashed, None)
        return await to_thread(self._credentials.open_session, password)
