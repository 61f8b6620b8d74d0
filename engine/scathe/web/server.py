"""Listening, on this computer alone."""

import errno
import os
import socket

from flask import Flask
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from scathe.diagnostics import problem

LOOPBACK = "127.0.0.1"


class _QuietHandler(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Each open page asks for news several times a second."""


def listen(app: Flask, port: int) -> BaseWSGIServer:
    """A server that is ready for `serve_forever`. Port 0 takes any free one."""
    # Werkzeug would print its own message and exit if it failed to bind.
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        message = f"cannot use port {port}: {os.strerror(error.errno or 0)}"
        if error.errno == errno.EADDRINUSE:
            message = f"port {port} is in use, perhaps by another 'scathe serve'"
        fix = "choose another with --port, or pass --port 0 for any free one"
        raise problem("port", message, None, fix) from None
    with listener:
        return make_server(
            LOOPBACK,
            listener.getsockname()[1],
            app,
            threaded=True,
            request_handler=_QuietHandler,
            fd=listener.fileno(),
        )
