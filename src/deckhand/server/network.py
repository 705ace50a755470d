"""Opening the server to the local network, and closing it again."""

import asyncio
import ipaddress
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import ifaddr

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(r"docker|^br-|veth|virbr|vmnet|vmware|vbox|virtual|tun|tap|^wg|tailscale|vpn", re.I)


def listen(port: int, address: str = LOOPBACK) -> socket.socket:
    """Raises OSError if the port cannot be had. Port 0 takes any free one."""
    listener = socket.create_server((address, port))
    # asyncio does this only for sockets that name their protocol; without it answers wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses, with the one that a phone is likeliest to reach first."""
    found = [
        (
            address.is_link_local,
            bool(_VIRTUAL.search(adapter.nice_name)),
            not address.is_private,
            str(address),
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (address := ipaddress.ip_address(ip.ip)).is_loopback
    ]
    return list(dict.fromkeys(entry[-1] for entry in sorted(found, key=lambda entry: entry[:-1])))


class Door(Protocol):
    """The running server."""

    port: int

    async def accept_on(self, listener: socket.socket) -> asyncio.Server: ...

    def hang_up_on(self, address: str) -> None: ...


class Network:
    """Each address gets a socket of its own: one for all of them would clash with the one on loopback."""

    def __init__(self, find_addresses: Callable[[], list[str]] = local_addresses) -> None:
        self.is_open = False
        self.door: Door | None = None
        self._find_addresses = find_addresses
        self._listeners: dict[str, asyncio.Server] = {}
        self._lock = asyncio.Lock()

    @property
    def origins(self) -> list[str]:
        return [f"http://{address}:{self.door.port}" for address in self._listeners if self.door]

    async def set_open(self, is_open: bool) -> None:
        self.is_open = is_open
        await self.refresh()

    async def refresh(self) -> None:
        """Follow the computer from one network to another."""
        assert self.door is not None
        async with self._lock:
            wanted = await asyncio.to_thread(self._find_addresses) if self.is_open else []
            for address in self._listeners.keys() - wanted:
                self._listeners.pop(address).close()
                self.door.hang_up_on(address)
            for address in wanted:
                # An adapter that is switched off can still list its address.
                with suppress(OSError):
                    listener = self._listeners.pop(address, None)
                    self._listeners[address] = listener or await self.door.accept_on(
                        listen(self.door.port, address)
                    )
