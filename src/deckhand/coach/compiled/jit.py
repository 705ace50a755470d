"""The two ways in which a function is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from deckhand.coach.cache import cache_folder

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Compiled code never allocates, so it can do without reference counts.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: _Function) -> _Function:
    """For a function that only compiled code calls."""
    return register_jitable(**_OPTIONS)(function)


def entry_point(function: _Function) -> _Function:
    """For a function that Python calls. It releases the GIL, and is cached on disk."""
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    if folder := cache_folder():
        # Numba reads this setting only here. Other users of Numba in the process keep theirs.
        settings = vars(numba.config)
        theirs, settings["CACHE_DIR"] = settings["CACHE_DIR"], str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            settings["CACHE_DIR"] = theirs
    return cast(_Function, dispatcher)
