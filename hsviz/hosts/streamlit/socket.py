"""The live socket: each stage's questions are answered in turn."""

import asyncio
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor

from starlette.websockets import WebSocket, WebSocketDisconnect

from hsviz.compute.processes import ProcessPool
from hsviz.limits import FIT_WORKERS, MAX_MESSAGES_PER_SECOND, SLICE_SECONDS
from hsviz.picture.picture import encode
from hsviz.protocol.connection import Connection

TOO_FREQUENT = f"A tab may send at most {MAX_MESSAGES_PER_SECOND} messages a second."
BUSY_SECONDS = 0.05  # of waiting for a turn
LIGHT_BYTES = 2_000
POLICY_VIOLATION = 1008
FITS = ProcessPool(FIT_WORKERS, niceness=2)
_TURN = asyncio.Lock()
_THREADS = ThreadPoolExecutor(32)


async def _answer(connection: Connection, message: str) -> str:
    """Threads that compute side by side spend half their time handing over Python's lock, so they take turns.

    A light answer costs less than waking a thread. Any other gets one, and after a slice it finishes
    alongside the next.
    """
    arrived = time.monotonic()
    async with _TURN:
        await asyncio.sleep(0)  # let others read, write and join the queue
        busy = time.monotonic() - arrived > BUSY_SECONDS
        if connection.light and len(message) < LIGHT_BYTES:
            return connection.answer(message, busy)
        work = asyncio.get_running_loop().run_in_executor(_THREADS, connection.answer, message, busy)
        await asyncio.wait([work], timeout=SLICE_SECONDS)
    return await work


async def live(socket: WebSocket) -> None:
    await socket.accept()
    connection, arrivals = Connection(FITS), deque[float](maxlen=MAX_MESSAGES_PER_SECOND + 1)
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            arrivals.append(time.monotonic())
            if len(arrivals) == arrivals.maxlen and arrivals[-1] - arrivals[0] < 1:
                await socket.send_text(encode({"problem": TOO_FREQUENT}))
                return await socket.close(POLICY_VIOLATION, TOO_FREQUENT)
            await socket.send_text(await _answer(connection, message.get("text") or ""))
    except WebSocketDisconnect:
        pass  # the tab closed while its answer was being worked out
    finally:
        connection.close()
