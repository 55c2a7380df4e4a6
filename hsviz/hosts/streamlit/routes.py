"""What hsviz adds to the server of Streamlit: files, the socket, file requests, and a check of who asks."""

import asyncio
from functools import partial
from html import escape
from importlib import resources
from typing import Any

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from hsviz.catalogue import TITLES, path_of
from hsviz.compute.processes import ProcessPool
from hsviz.data.cells import check_size
from hsviz.exchange import bundle
from hsviz.hosts.streamlit.addresses import is_named, own_names
from hsviz.hosts.streamlit.socket import FITS, live
from hsviz.limits import (
    FILE_WORKERS,
    MAX_FILE_BYTES,
    MAX_FILE_REQUESTS,
    MAX_MESSAGE_BYTES,
    WORKER_SECONDS,
    Refusal,
)
from hsviz.protocol import files

# A page of notes may hold several figures, and Streamlit would take a second to start in each.
FIGURE_SHELL = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    '<link rel="icon" href="data:,"><title>Streamlit</title><body></body></html>'
)
_FILES = ProcessPool(FILE_WORKERS, niceness=5)
_FILE_REQUESTS = asyncio.Semaphore(MAX_FILE_REQUESTS)


def _path(*parts: str) -> str:
    """Streamlit does not put its `server.baseUrlPath` in front of added routes."""
    return "/" + "/".join([st.get_option("server.baseUrlPath").strip("/"), *parts]).lstrip("/")


def page_path(page: str) -> str:
    return _path(path_of(page))


def script_path() -> str:
    return _path("hsviz", bundle.version(), "stage.js")


def routes() -> list[BaseRoute]:
    return [
        *(Route(page_path(page), partial(_shell, page)) for page in TITLES),
        WebSocketRoute(_path("hsviz", "live"), live),
        Route(_path("hsviz", "files", "{name}"), _file_request, methods=["POST"]),
        Route(_path("hsviz", "{version}", "{name}"), _asset),
    ]


async def _shell(page: str, request: Request) -> Response:
    """Streamlit's own page, with the stage's script first, so that the picture need not wait for it."""
    shell = (resources.files("streamlit") / "static" / "index.html").read_text("utf-8")
    if request.query_params.get("embed") == "figure":
        shell = FIGURE_SHELL
    ours = f'<script src="{escape(script_path())}" data-page="{page}"></script>'
    return HTMLResponse(
        shell.replace("Streamlit</title>", f"hsviz</title>{ours}", 1), headers={"Cache-Control": "no-cache"}
    )


def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in bundle.FILES:
        return Response("No such file.", 404)
    current = request.path_params["version"] == bundle.version()
    headers = {
        "Content-Encoding": "gzip",
        "Cache-Control": "max-age=31536000, immutable" if current else "no-store",
    }
    return Response(bundle.compressed(name), headers=headers, media_type="text/javascript")


async def _received(request: Request, room: int = MAX_FILE_BYTES) -> bytes:
    """A message, and a file of up to `room` bytes."""
    spare = MAX_FILE_BYTES - room - MAX_MESSAGE_BYTES
    check_size(int(request.headers.get("content-length", 0)) + spare)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        check_size(len(body) + spare)
    return bytes(body)


async def _in_worker(request: Request, name: str) -> Any:
    """The worker stops if the tab goes."""
    async with _FILE_REQUESTS:
        async with asyncio.timeout(WORKER_SECONDS):
            body = await _received(request)
        work = asyncio.wrap_future(_FILES.submit(files.run, name, body))
        while not (await asyncio.wait([work], timeout=0.25))[0]:
            if await request.is_disconnected():
                work.cancel()
                raise ClientDisconnect
        return work.result()


async def _file_request(request: Request) -> Response:
    """Share is quick, so it never queues behind an import or an export."""
    try:
        if (name := request.path_params["name"]) in files.QUICK:
            result = await run_in_threadpool(files.at_once, FITS, name, await _received(request, 0))
        else:
            result = await _in_worker(request, name)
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
