"""A loopback proxy that forwards one path prefix, as JupyterHub does, and that can be cut off."""

import re
import socket
import threading
from contextlib import suppress


class Proxy:
    """`strip` takes the prefix off on the way. Each request gets a connection of its own, so that each is looked at."""

    def __init__(self, port, prefix="", strip=True):
        self._port, self._prefix, self._strip = port, prefix.encode(), strip
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets, self._is_cut = [], False
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}{prefix}"
        self.refused = []

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *error):
        self._sockets.append(self._listener)
        self.cut()

    def cut(self):
        self._is_cut = True
        while self._sockets:
            _end(self._sockets.pop())

    def mend(self):
        self._is_cut = False

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._forward, args=(self._listener.accept()[0],), daemon=True).start()

    def _forward(self, client):
        self._sockets.append(client)
        with suppress(OSError, ValueError):
            head = client.recv(1 << 16)
            method, path, rest = head.split(b" ", 2)
            if not path.startswith(self._prefix + b"/"):
                self.refused.append(path.decode())
                client.sendall(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
            elif not self._is_cut:
                self._sockets.append(server := socket.create_connection(("127.0.0.1", self._port)))
                rest = re.sub(rb"(?i)Connection: keep-alive", b"Connection: close", rest, count=1)
                server.sendall(b" ".join([method, path.removeprefix(self._prefix) if self._strip else path, rest]))
                threading.Thread(target=_pipe, args=(client, server), daemon=True).start()
                _pipe(server, client)
        _end(client)


def _pipe(source, sink):
    with suppress(OSError):
        while chunk := source.recv(1 << 16):
            sink.sendall(chunk)
    _end(sink)


def _end(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
