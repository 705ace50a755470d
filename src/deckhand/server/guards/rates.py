"""How often things may be done."""

import ipaddress
import threading
from collections.abc import Callable, Hashable
from typing import NamedTuple

from cachetools import LRUCache
from fastapi.requests import HTTPConnection

_KEYS_KEPT = 20_000


class Rate(NamedTuple):
    at_once: int
    each_second: float


class Allowance:
    """A token bucket for each key."""

    def __init__(self, rate: Rate, seconds: Callable[[], float]) -> None:
        self._rate, self._seconds = rate, seconds
        self._buckets: LRUCache[Hashable, tuple[float, float]] = LRUCache(_KEYS_KEPT)
        self._lock = threading.Lock()

    def take(self, key: Hashable = None) -> bool:
        return self._change(key, -1)

    def give_back(self, key: Hashable = None) -> None:
        self._change(key, 1)

    def _change(self, key: Hashable, amount: int) -> bool:
        most, now = self._rate.at_once, self._seconds()
        with self._lock:
            left, then = self._buckets.get(key, (most, now))
            left = min(most, left + (now - then) * self._rate.each_second) + amount
            if left >= 0:
                self._buckets[key] = left, now
        return left >= 0


def address_of(request: HTTPConnection) -> str:
    """Only for rates and logs. One IPv6 customer has a whole network of addresses, so it counts as one."""
    try:
        address = ipaddress.ip_address(request.client.host if request.client else "")
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return str(address)
