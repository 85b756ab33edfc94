"""Machine code for the searches. Slow to import, so only they import it."""

from collections.abc import Callable
from typing import Any, cast

from numba import njit


def compiled[F: Callable[..., Any]](signature: Any = None) -> Callable[[F], F]:
    """With a signature, compiles at import. The code is kept beside the source, or else in the
    user's cache folder, and renewed only when the function's own file changes: so a compiled
    function takes all that comes from other files as arguments."""

    def compile_(function: F) -> F:
        try:
            return cast(F, njit(signature, cache=True)(function))
        except RuntimeError:  # Neither place can be written to.
            return cast(F, njit(signature)(function))

    return compile_
