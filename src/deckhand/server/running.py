"""Listening on loopback, and serving until told to stop."""

import socket
from collections.abc import Callable

import uvicorn

from deckhand.server.app import create_app
from deckhand.server.services import Services

LOOPBACK = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """Raises OSError if the port cannot be had. Port 0 takes any free one."""
    listener = socket.create_server((LOOPBACK, port))
    # asyncio does this only for sockets that name their protocol; without it answers wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self, services: Services, on_ready: Callable[[], object]) -> None:
        # There is no access log, because the host's link would be in it.
        config = uvicorn.Config(
            create_app(services), log_level="warning", access_log=False, timeout_graceful_shutdown=3
        )
        super().__init__(config)
        self._services, self._on_ready = services, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._services.closing.set()
        await super().shutdown(sockets)
