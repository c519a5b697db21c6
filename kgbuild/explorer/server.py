"""Serve the page to this machine alone."""

import json
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl

from kgbuild.errors import KgbuildError
from kgbuild.explorer.answers import ANSWERS
from kgbuild.store.store import open_store

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_PAGE = Path(__file__).with_name("page")
_FILES = {f"/{file.name}": file for file in _PAGE.iterdir()} | {"/": _PAGE / "index.html"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class Server(ThreadingHTTPServer):
    def __init__(self, folder: Path, port: int) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise KgbuildError(
                f"port {port}: {error.strerror}; choose another with --port"
            ) from None
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        # A foreign name that resolves to this machine would let another site read the graph.
        host, _, port = self.headers.get("Host", "").partition(":")
        if host not in ("127.0.0.1", "localhost") or not (port or "80").isdecimal():
            self._send(HTTPStatus.FORBIDDEN, {"error": f"open {self.server.url}"})
        elif path in _FILES:
            self._send(HTTPStatus.OK, _FILES[path].read_bytes(), _TYPES[_FILES[path].suffix])
        elif path in ANSWERS:
            try:
                with open_store(self.server.folder) as store:
                    self._send(HTTPStatus.OK, ANSWERS[path](store, dict(parse_qsl(query))))
            except KgbuildError as error:
                self._send(HTTPStatus.BAD_REQUEST, {"error": str(error)})
        else:
            self._send(HTTPStatus.NOT_FOUND, {"error": "there is nothing here"})

    def _send(self, status: HTTPStatus, value: object, kind: str = "application/json") -> None:
        body = value if isinstance(value, bytes) else json.dumps(value).encode()
        self.send_response(status)
        about = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, text in (_HEADERS | about).items():
            self.send_header(name, text)
        with suppress(ConnectionError):  # the page has moved on
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal quiet."""
