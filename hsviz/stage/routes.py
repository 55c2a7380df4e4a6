"""What hsviz adds to Streamlit's server: files, the live socket, errands, and a check of who is asking."""

import asyncio
from functools import partial
from html import escape
from importlib import resources

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from hsviz.catalogue import TITLES, path_of
from hsviz.data.cells import check_size
from hsviz.limits import MAX_ERRANDS, MAX_MESSAGE_BYTES, WORKER_SECONDS, Refusal
from hsviz.pictures.workers import FILES
from hsviz.stage import assets
from hsviz.stage.addresses import is_named, own_names
from hsviz.stage.live import live

_ERRANDS = asyncio.Semaphore(MAX_ERRANDS)


def _path(*parts: str) -> str:
    """Streamlit does not put its `server.baseUrlPath` in front of added routes."""
    return "/" + "/".join([st.get_option("server.baseUrlPath").strip("/"), *parts]).lstrip("/")


def script_path() -> str:
    return _path("hsviz", assets.version(), "stage.js")


def routes() -> list[BaseRoute]:
    return [
        *(Route(_path(path_of(page)), partial(_shell, page)) for page in TITLES),
        WebSocketRoute(_path("hsviz", "live"), live),
        Route(_path("hsviz", "errands", "{name}"), _errand, methods=["POST"]),
        Route(_path("hsviz", "{version}", "{name}"), _asset),
    ]


async def _shell(page: str, request: Request) -> Response:
    """Streamlit's own page, with the stage's script first, so that the picture need not wait for it."""
    shell = (resources.files("streamlit") / "static" / "index.html").read_text("utf-8")
    ours = f'<script type="module" src="{escape(script_path())}" data-page="{page}"></script>'
    return HTMLResponse(
        shell.replace("Streamlit</title>", f"hsviz</title>{ours}", 1), headers={"Cache-Control": "no-cache"}
    )


def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in assets.FILES:
        return Response("No such file.", 404)
    current = request.path_params["version"] == assets.version()
    headers = {
        "Content-Encoding": "gzip",
        "Cache-Control": "max-age=31536000, immutable" if current else "no-store",
    }
    return Response(assets.compressed(name), headers=headers, media_type="text/javascript")


async def _received(request: Request) -> bytes:
    check_size(int(request.headers.get("content-length", 0)) - MAX_MESSAGE_BYTES)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        check_size(len(body) - MAX_MESSAGE_BYTES)
    return bytes(body)


async def _errand(request: Request) -> Response:
    """Imports and exports are done by a worker, which stops if the tab goes. See hsviz.exchange.errands."""
    try:
        async with _ERRANDS, asyncio.timeout(2 * WORKER_SECONDS):
            results = FILES.results(
                "hsviz.exchange.errands:run", request.path_params["name"], await _received(request)
            )
            while (result := await run_in_threadpool(next, results)) is None:
                if await request.is_disconnected():
                    raise ClientDisconnect
    except Refusal as refusal:
        result = refusal
    except TimeoutError, ClientDisconnect:
        result = Refusal("That took too long. Try again.")
    if isinstance(result, Refusal):
        return PlainTextResponse(str(result), 422)
    return Response(result, media_type="application/octet-stream")


def _objection(scope: Scope) -> str | None:
    headers = Headers(scope=scope)
    host, origin = headers.get("host", ""), headers.get("origin")
    names = [*own_names(st.get_option("server.address") or "0.0.0.0"), *st.get_option("server.allowedHosts")]
    if not is_named(host, names):
        return (
            f"This server does not answer to the name in “{host[:100]}”. To add it, start hsviz with "
            "--allow-host NAME, or list it in STREAMLIT_SERVER_ALLOWED_HOSTS."
        )
    if origin is None or origin.partition("://")[2] == host or scope.get("method") in ("GET", "HEAD"):
        return None
    return (
        None
        if origin in st.get_option("server.corsAllowedOrigins")
        else "Another site may not use this server."
    )


class OwnSiteOnly:
    """Refuse a request for a name that is not this server's, and a socket or an upload from another site.

    A site that pointed its own name at this computer could otherwise read the lessons and the opened file.
    This covers Streamlit's own socket too: its check of a strange origin asks a public service for this
    machine's address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or not (objection := _objection(scope)):
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse(objection, 403)(scope, receive, send)
