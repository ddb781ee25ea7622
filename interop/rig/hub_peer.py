"""The least of a JSON-RPC client, on a pipe or a WebSocket, so that what is timed is the other side."""

import base64
import io
import json
import os
import socket
import struct
from collections.abc import Iterator
from typing import IO
from urllib.parse import urlsplit

from wire import SESSION, Json, check, line

TEXT, CLOSE, PING = 1, 8, 9


def frames(source: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """The opcode and payload of each frame from a server, which sends none in parts."""
    while head := source.read(2):
        size = head[1]
        if size > 125:
            size = int.from_bytes(source.read(2 if size == 126 else 8))
        yield head[0] & 15, source.read(size)


def messages(data: bytes) -> list[Json]:
    return [json.loads(payload) for opcode, payload in frames(io.BytesIO(data)) if opcode == TEXT]


class Client:
    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self.reader, self.writer = reader, writer
        self.last_id = 0
        self.session = SESSION
        self.heard: list[Json] = []

    def encode(self, message: Json) -> bytes:
        return line(message)

    def read(self) -> Json:
        message: Json = json.loads(self.reader.readline())
        return message

    def ask(self, method: str, **params: object) -> None:
        self.last_id += 1
        self.writer.write(self.encode({"id": self.last_id, "method": method, "params": params}))
        self.writer.flush()

    def prompt(self, chunks: int) -> None:
        self.ask("session/prompt", sessionId=self.session, prompt=[{"type": "text", "text": str(chunks)}])

    def reply(self) -> Json:
        """Reads up to the reply to the latest request."""
        while "method" in (message := self.read()):
            self.heard.append(message)
        check(message["id"] == self.last_id and "result" in message, f"wrong reply: {message}")
        return message

    def turn(self, prompt: str, last: str) -> None:
        """A whole turn, which must have that among its last messages."""
        self.heard.clear()
        self.ask("session/prompt", sessionId=self.session, prompt=[{"type": "text", "text": prompt}])
        self.reply()
        check(last in str(self.heard[-5:]), f"{prompt} did not end in {last}")

    def open(self, cwd: str, saved: str | None = None) -> None:
        self.ask("initialize", protocolVersion=1)
        self.reply()
        if saved:
            self.ask("session/resume", sessionId=saved, cwd=cwd, mcpServers=[])
        else:
            self.ask("session/new", cwd=cwd, mcpServers=[])
        self.session = self.reply()["result"].get("sessionId", saved)


class Peer(Client):
    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self.socket = socket.create_connection((str(parts.hostname), parts.port or 0), timeout=120)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.stream = self.socket.makefile("rb")
        super().__init__(self.stream, self.socket.makefile("wb"))
        key = base64.b64encode(os.urandom(16)).decode()
        self.socket.sendall(
            f"GET {parts.path}?{parts.query} HTTP/1.1\r\nHost: {parts.netloc}\r\nConnection: Upgrade\r\n"
            f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n\r\n".encode()
        )
        check(b" 101 " in self.reader.readline(), "the hub refused the upgrade")
        while self.reader.readline().strip():
            pass

    def encode(self, message: Json) -> bytes:
        payload = line(message)
        size = bytes([128 | len(payload)]) if len(payload) < 126 else struct.pack("!BH", 128 | 126, len(payload))
        # A mask of zeros leaves the payload as it is.
        return bytes([128 | TEXT]) + size + bytes(4) + payload

    def read(self) -> Json:
        for opcode, payload in frames(self.reader):
            check(opcode != CLOSE, f"the hub closed the socket: {payload!r}")
            if opcode == PING:
                self.socket.sendall(b"\x8a\x80" + bytes(4))
            else:
                message: Json = json.loads(payload)
                return message
        raise EOFError

    def leave(self) -> None:
        self.socket.sendall(bytes([128 | CLOSE, 128]) + bytes(4))
        self.reader.read()
        for end in (self.reader, self.writer, self.socket):
            end.close()
