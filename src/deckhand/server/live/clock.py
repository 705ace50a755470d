"""Time, passed in so that tests can hurry it or hold it still, and ways to wait."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Clock:
    speed: float = 1.0
    """Seconds at a table for each real one."""
    seconds: Callable[[], float] = time.perf_counter
    """Not `monotonic`, which on Windows can move in steps of 16 ms."""
    date: Callable[[], float] = time.time
    """For deadlines that must outlive the server."""


async def wait_at_most(seconds: float | None, event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


async def until_one_ends(*jobs: Coroutine[Any, Any, _Result]) -> _Result:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        first, *_ = (task.result() for task in tasks if task in done)
        return first
    finally:
        for task in tasks:
            task.cancel()
