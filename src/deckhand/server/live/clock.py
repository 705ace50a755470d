"""Time, passed in so that tests can hurry it or hold it still, and ways to wait."""

import asyncio
import time
from collections.abc import Callable, Coroutine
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
    """The event is set when the time is up. That is cheaper than a timeout, and every message waits here."""
    alarm = None if seconds is None else asyncio.get_running_loop().call_later(seconds, event.set)
    try:
        await event.wait()
    finally:
        if alarm:
            alarm.cancel()


async def until_one_ends(*jobs: Coroutine[Any, Any, _Result]) -> _Result:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        first, *_ = (task.result() for task in tasks if task in done)
        return first
    finally:
        for task in tasks:
            task.cancel()
