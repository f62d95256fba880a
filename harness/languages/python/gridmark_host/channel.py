"""The host's end of the protocol."""

from __future__ import annotations

import json
import os
import time
from binascii import a2b_base64

# The grader's watchdog counts the time of all held runs as one run's, so they are sent well within that limit.
MAX_HELD_SECONDS = 0.05
MAX_HELD_BYTES = 1 << 16


class Channel:
    """Takes over the real standard input, so that only the host reads requests."""

    def __init__(self) -> None:
        self._requests = open(os.dup(0), "rb")
        self._out = os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self._mark = b"\0" + self._requests.readline().strip()
        self._held: list[bytes] | None = None
        self._held_since = 0.0
        # In a batch: the reply to come after the last line, and the lines.
        self.typed_ahead: tuple[str, list[bytes]] | None = None

    def receive(self) -> tuple[str, list[bytes]]:
        """The next request's name and fields. When the grader is gone, so is the host."""
        name, *fields = self._requests.readline().rstrip(b"\r\n").split(b" ")
        if not name:
            _exit(0)
        return name.decode(), [a2b_base64(field) for field in fields]

    def ask_for_input(self) -> tuple[str, list[bytes]]:
        self.send("waiting")
        if not self.typed_ahead:
            return self.receive()
        end, lines = self.typed_ahead
        return ("line", [lines.pop(0)]) if lines and end != "stdin" else self.typed_ahead

    def send(self, message_type: str, **fields: object) -> None:
        self.write(self._mark + _encode({"type": message_type, **fields}).encode() + b"\n")

    def hold(self) -> None:
        """Keeps back what is written until `release`, so that the end of a case wakes the grader once."""
        if self._held is None:
            self._held, self._held_since = [], _now()

    def release_if_due(self) -> None:
        """In a batch, the ends of several cases may wake the grader together."""
        is_due = _now() - self._held_since > MAX_HELD_SECONDS or sum(map(len, self._held or [])) > MAX_HELD_BYTES
        if is_due or not self.typed_ahead:
            self.release()

    def release(self) -> None:
        held, self._held = self._held, None
        self.write(b"".join(held or []))

    def write(self, data: bytes) -> None:
        if self._held is not None:
            return self._held.append(data)
        while data:
            data = data[os.write(self._out, data) :]


# Bound now, because a program may replace what it finds in these modules.
_exit, _now = os._exit, time.monotonic
_encode = json.JSONEncoder().encode
