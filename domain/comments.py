"""Members' comments on the moves of an open hand. Each hand's are a stream of their own."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.text import clean_text

LONGEST_COMMENT = 500
MOST_COMMENTS = 200  # On one hand, not counting those withdrawn.


class MoveCommented(Event, frozen=True):
    """`move` 0 is the deal. A hand's comments are numbered from 1."""

    topic = "comment.made.1"
    number: int
    move: int
    author: str
    text: str
    at: int


class CommentWithdrawn(Event, frozen=True):
    """It is no longer shown. Like everything else, it stays in the log."""

    topic = "comment.withdrawn.1"
    number: int


COMMENT_EVENTS = (MoveCommented, CommentWithdrawn)


class Thread(Struct, frozen=True):
    made: int = 0
    shown: tuple[MoveCommented, ...] = ()


def thread_of(hand: str) -> str:
    return "c" + hand[1:]


def evolve_thread(thread: Thread, event: Event) -> Thread:
    match event:
        case MoveCommented():
            return Thread(event.number, (*thread.shown, event))
        case CommentWithdrawn():
            return replace(thread, shown=tuple(c for c in thread.shown if c.number != event.number))
    raise ValueError(f"{event.topic} is not about a comment")


def comment(thread: Thread, move: int, author: str, typed: str, now: int) -> Sequence[Event]:
    """A form sent twice adds one comment."""
    text = clean_text(typed, "comment", LONGEST_COMMENT)
    if any((c.move, c.author, c.text) == (move, author, text) for c in thread.shown):
        return ()
    if len(thread.shown) >= MOST_COMMENTS:
        raise Refused("too_many_move_comments", most=MOST_COMMENTS)
    return [MoveCommented(thread.made + 1, move, author, text, now)]


def withdraw(thread: Thread, number: int, by: str, directs: bool) -> Sequence[Event]:
    found = next((c for c in thread.shown if c.number == number), None)
    if found is None:
        raise Refused("not_found")
    if found.author != by and not directs:
        raise Refused("forbidden")
    return [CommentWithdrawn(number)]
