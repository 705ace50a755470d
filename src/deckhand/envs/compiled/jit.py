"""Caching compiled code that has sources outside the coach."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from deckhand.coach.compiled import jit

_Function = TypeVar("_Function", bound=Callable[..., Any])


def entry_point(function: _Function) -> _Function:
    """The coach's cache folder stands for the coach's sources. The name of the file in it stands for ours."""
    function.__qualname__ += f"_{_fingerprint()}"
    return jit.entry_point(function)


@cache
def _fingerprint() -> str:
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]
