"""What hsviz adds to Streamlit's server: the stage's files, the live socket, and a check of origins."""

from pathlib import PurePath
from urllib.parse import urlsplit

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from hsviz.stage import assets
from hsviz.stage.conversation import Conversation

MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def base_path() -> str:
    """Streamlit does not put its `server.baseUrlPath` in front of added routes."""
    return "/" + f"{st.get_option('server.baseUrlPath').strip('/')}/hsviz".lstrip("/")


def routes() -> list[BaseRoute]:
    return [WebSocketRoute(f"{base_path()}/live", _live), Route(base_path() + "/{version}/{name}", _asset)]


def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in assets.FILES:
        return Response("No such file.", 404)
    current = request.path_params["version"] == assets.version()
    headers = {
        "Content-Encoding": "gzip",
        "Cache-Control": "max-age=31536000, immutable" if current else "no-store",
    }
    return Response(assets.compressed(name), headers=headers, media_type=MEDIA_TYPES[PurePath(name).suffix])


async def _live(socket: WebSocket) -> None:
    await socket.accept()
    conversation = Conversation()
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            await socket.send_text(await run_in_threadpool(conversation.answer, message.get("text") or ""))
    except WebSocketDisconnect:
        pass  # the tab closed while its answer was being worked out


class SameOriginSockets:
    """Refuse every WebSocket that another site's page opens.

    This covers Streamlit's own socket too: its check of a strange origin asks a public service for
    this machine's address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = Headers(scope=scope)
            origin, allowed = headers.get("origin"), st.get_option("server.corsAllowedOrigins")
            if origin and origin not in allowed and urlsplit(origin).netloc != headers.get("host"):
                await send({"type": "websocket.close", "code": 1008})
                return
        await self.app(scope, receive, send)
