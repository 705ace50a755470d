"""Serving until told to stop: on loopback, and on the local network while that is open."""

import asyncio
import socket
from collections.abc import Callable

import uvicorn

from deckhand.server.app import create_app
from deckhand.server.services import Services

_LONGEST_MESSAGE = 4096
_TICKS_BETWEEN_ADDRESS_CHECKS = 50


class Server(uvicorn.Server):
    def __init__(self, services: Services, on_ready: Callable[[], object]) -> None:
        config = uvicorn.Config(
            create_app(services),
            log_level="warning",
            # There is no access log, because the host's link would be in it.
            access_log=False,
            timeout_graceful_shutdown=3,
            ws="websockets-sansio",
            ws_max_size=_LONGEST_MESSAGE,
            ws_per_message_deflate=False,
        )
        super().__init__(config)
        self.port = 0
        self._services, self._on_ready = services, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.port = self.servers[0].sockets[0].getsockname()[1]
        self._services.network.door = self
        await self._services.network.refresh()
        self._on_ready()

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_BETWEEN_ADDRESS_CHECKS == 0:
            await self._services.network.refresh()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._services.closing.set()
        await self._services.network.set_open(False)
        await super().shutdown(sockets)

    async def accept_on(self, listener: socket.socket) -> asyncio.Server:
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return await asyncio.get_running_loop().create_server(
            lambda: protocol(
                config=self.config, server_state=self.server_state, app_state=self.lifespan.state
            ),
            sock=listener,
            backlog=self.config.backlog,
        )

    def hang_up_on(self, address: str) -> None:
        for connection in list(self.server_state.connections):
            if connection.transport.get_extra_info("sockname")[0] == address:
                connection.transport.close()
