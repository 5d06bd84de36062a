"""A server on loopback that stands before the database."""

import select
import socket
from contextlib import suppress
from socketserver import BaseRequestHandler

from django.db import connection

from tests.support.loopback import LoopbackServer


class DatabaseRelay(LoopbackServer):
    """Passes connections on to the test's PostgreSQL, except while `cut` is true."""

    def __init__(self):
        super().__init__(_Relay)
        self.host, self.port = self.server_address
        database = connection.settings_dict
        self.target = (database["HOST"] or "127.0.0.1", int(database["PORT"] or 5432))
        self.cut = False


class _Relay(BaseRequestHandler):
    def handle(self):
        with suppress(ConnectionError), socket.create_connection(self.server.target) as database:
            other = {self.request: database, database: self.request}
            for end in other:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            while True:
                for end in select.select(list(other), [], [])[0]:
                    if self.server.cut or not (data := end.recv(1 << 16)):
                        return
                    other[end].sendall(data)
