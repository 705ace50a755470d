"""Time, passed in so that tests can hurry it or hold it still."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass


@dataclass(frozen=True)
class Clock:
    speed: float = 1.0
    """Seconds at a table for each real one."""
    seconds: Callable[[], float] = time.monotonic
    date: Callable[[], float] = time.time
    """For deadlines that must outlive the server."""


async def wait_at_most(seconds: float | None, event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
