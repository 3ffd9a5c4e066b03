"""How uvicorn is set up to serve Parlour. This is the one module that reaches inside it."""

import asyncio
import sys
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, cast

from django.conf import settings
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.supervisors import Multiprocess
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from rooms.runtime.outbox import SEND_NOW

HANDSHAKES_AT_ONCE = 8
"""In one turn of the event loop."""


class Inbox:
    """The part of `asyncio.Queue` that uvicorn uses. A whole one takes 3 KB of each socket."""

    def __init__(self) -> None:
        self._events: list[object] = []
        self._reader: asyncio.Future[None] | None = None

    def empty(self) -> bool:
        return not self._events

    def put_nowait(self, event: object) -> None:
        self._events.append(event)
        if self._reader and not self._reader.done():
            self._reader.set_result(None)

    async def get(self) -> object:
        if not self._events:
            self._reader = asyncio.get_running_loop().create_future()
            await self._reader
        return self._events.pop(0)


class WebSocket(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.queue = cast(Any, Inbox())

    async def run_asgi(self) -> None:
        async with _handshake_slots(self.loop):  # A crowd's handshakes would hold up every move.
            await asyncio.sleep(0)
        cast(dict[str, Any], self.scope)[SEND_NOW] = self.send_now
        await super().run_asgi()

    def send_now(self, text: str) -> bool:
        """Sends it with the others of this turn of the loop, before any task woken after this."""
        if has_room := self.writable.is_set():
            if self.loop not in _bursts:
                _bursts[self.loop] = []
                self.loop.call_soon(_write_burst, self.loop)
            _bursts[self.loop].append((self, text))
        return has_room

    def send_receive_event_to_app(self) -> None:
        """Stops reading only once messages queue. Uvicorn would stop, and start again, for each."""
        is_keeping_up = self.queue.empty() and not self.read_paused
        self.read_paused |= is_keeping_up  # Uvicorn leaves alone a socket that it thinks is paused.
        super().send_receive_event_to_app()
        if is_keeping_up:
            self.read_paused = False

    def start_keepalive(self) -> None:
        """The handshake is over. Uvicorn would keep its headers for as long as the socket."""
        self.request.headers.clear()
        self.response.headers.clear()
        super().start_keepalive()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._abandon_if_stalled()

    def shutdown(self) -> None:
        if not self.transport.is_closing():  # Uvicorn would raise, and cut the whole stop short.
            super().shutdown()
        self._abandon_if_stalled()

    def _abandon_if_stalled(self) -> None:
        """Uvicorn closes a socket once its buffer is sent, which to a stalled reader is never."""
        if self.transport.get_write_buffer_size():
            self.transport.abort()


@cache
def _handshake_slots(loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    return asyncio.Semaphore(HANDSHAKES_AT_ONCE)


_bursts: dict[asyncio.AbstractEventLoop, list[tuple[WebSocket, str]]] = {}


def _write_burst(loop: asyncio.AbstractEventLoop) -> None:
    """Writes cost less in a row than between moves, where each empties the processor's caches."""
    # A room's viewers are sent the same text, one after another.
    for text, sends in groupby(_bursts.pop(loop), itemgetter(1)):
        framed = Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
        for socket, _ in sends:
            if socket.conn.state is State.OPEN and not socket.transport.is_closing():
                socket.transport.write(framed)


class Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        # Uvicorn keeps both ends of each pipe, and would wait out its ping of a worker that died.
        for worker in self.processes:
            worker.child_conn.close()
        super().keep_subprocess_alive()


def uvicorn_options(workers: int = 1) -> dict[str, Any]:
    uses_proactor = sys.platform == "win32" and workers == 1  # Several get a selector loop.
    return {
        "app": "config.asgi:application",
        "workers": workers,
        "loop": "config.server.windows:new_event_loop" if uses_proactor else "auto",
        "lifespan": "on",
        "ws": WebSocket,
        "ws_per_message_deflate": False,  # It would compress each frame once for every seat.
        "ws_max_size": settings.MAX_MESSAGE_BYTES,
        "ws_ping_interval": settings.PING_SECONDS / 2,
        "ws_ping_timeout": settings.PING_SECONDS / 2,
        "proxy_headers": False,  # The application reads them, from trusted proxies only.
        "server_header": False,
        "access_log": False,
        "log_config": None,
        "timeout_graceful_shutdown": 5,
        "timeout_worker_healthcheck": 30,
    }
