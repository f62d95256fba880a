"""The standard streams that a program sees."""

from __future__ import annotations

import builtins
import io
import os
import sys
from _weakref import ref

from .channel import Channel

TYPE_CHECKING = False  # Importing typing would slow every start.
if TYPE_CHECKING:
    from typing import IO, Any, Callable, NoReturn


class _Sink(io.RawIOBase):
    def __init__(self, number: int, take: Callable[[bytes], None]) -> None:
        self._number, self._take = number, take

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._number

    def write(self, data: Any) -> int:
        self._take(bytes(data))
        return len(data)


class _Keyboard(io.RawIOBase):
    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class Console:
    """A driver may divert what is printed, and answer reads itself through `typist`."""

    def __init__(self, channel: Channel, max_bytes: int, end: Callable[..., NoReturn]) -> None:
        self.typist: Callable[[], str] | None = None
        self._channel, self.max_bytes, self._end = channel, max_bytes, end
        self._sent = 0
        self._pid = os.getpid()
        self._diverted: bytearray | None = None
        self._unread = io.BytesIO()
        self._input_ended = False
        self._streams: list[ref[IO[Any]]] = []
        self._real_open = builtins.open
        setattr(builtins, "open", self._open)
        self.reset()

    def reset(self) -> None:
        """Undoes any redirection or closing of the standard streams."""
        self.flush()
        streams = {
            "stdin": self._reader(),
            "stdout": self._writer(_Sink(1, self._print)),
            "stderr": self._writer(_Sink(2, self._print_error)),
        }
        for name, stream in streams.items():
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)

    def divert(self, into: bytearray | None) -> None:
        """Collects what is printed from now on, instead of sending it. None sends it again."""
        self.flush()
        self._diverted = into

    def silenced(self, typist: Callable[[], str]) -> _Silence:
        """For a `with` block in which nothing is printed and `typist` answers. It leaves the streams as they were."""
        return _Silence(self, typist)

    def finish(self, returned: object) -> NoReturn:
        """Ends the run at once, for a program that catches every attempt to interrupt it."""
        self._end("finished", returned=returned)

    def flush(self) -> None:
        """Flushes files too, as the interpreter would on its way out."""
        for reference in self._streams[:]:
            stream = reference()
            try:
                if stream is not None:
                    stream.flush()
            except (ValueError, OSError, RuntimeError):
                pass  # Closed, full, or in the middle of the very write that ended the run.

    def _reader(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BufferedReader(_Keyboard(self._read)), "utf-8", newline="\n")

    def _writer(self, sink: _Sink) -> IO[str]:
        stream = io.TextIOWrapper(io.BufferedWriter(sink, 1 << 15), "utf-8", "replace", "\n")
        self._streams.append(ref(stream))
        return stream

    def _open(self, file: Any, *args: Any, **options: Any) -> Any:
        if file in (0, "/dev/stdin"):
            keyboard = io.BufferedReader(_Keyboard(self._read))
            return keyboard if "b" in (args[0] if args else options.get("mode", "r")) else io.TextIOWrapper(keyboard, "utf-8")
        if file in (1, "/dev/stdout"):
            return self._writer(_Sink(1, self._print))
        stream = self._real_open(file, *args, **options)
        self._streams = [each for each in self._streams if each() is not None] + [ref(stream)]
        return stream

    def _print(self, data: bytes) -> None:
        if self._diverted is None:
            self._channel.write(data)
            self._count(data)
        elif len(self._diverted) < self.max_bytes:
            self._diverted += data

    def _print_error(self, data: bytes) -> None:
        if self._diverted is None:
            self._channel.send("errors", text=data.decode("utf-8", "replace"))
            self._count(data)

    def _count(self, data: bytes) -> None:
        was_within = self._sent <= self.max_bytes
        self._sent += len(data)
        if was_within and self._sent > self.max_bytes:
            self._end("output-limit")

    def _read(self, size: int) -> bytes:
        data = self._unread.read(size)
        if not data:
            self._unread = io.BytesIO(self._next_input())
        return data or self._unread.read(size)

    def _next_input(self) -> bytes:
        """One line, as a terminal hands it over, or all of a run's `stdin`."""
        if self.typist:
            return self.typist().encode() + b"\n"
        if self._input_ended:
            return b""
        self.flush()
        if self._channel.typed_ahead and os.getpid() != self._pid:
            # It has its own copy of the lines. The grader ends the batch, and repeats the run alone.
            self._channel.send("failed", text="a process that the program started asked for input")
        name, fields = self._channel.ask_for_input()
        if name == "stop":
            self._end("stopped")
        self._input_ended = name != "line"
        if name == "stdin":
            return fields[0]
        return b"" if self._input_ended else fields[0] + b"\n"


class _Silence:
    def __init__(self, console: Console, typist: Callable[[], str]) -> None:
        self._console, self._typist = console, typist

    def __enter__(self) -> None:
        console = self._console
        self._before = (console.typist, console._diverted, sys.stdin, sys.stdout, sys.stderr)
        # A test framework may have put streams of its own there.
        self._is_captured = (sys.stdin, sys.stdout) != (sys.__stdin__, sys.__stdout__)
        if self._is_captured:
            console.reset()
        console.divert(bytearray())
        console.typist = self._typist

    def __exit__(self, *_: object) -> None:
        console = self._console
        console.typist, diverted, *streams = self._before
        console.divert(diverted)
        if any(getattr(stream, "closed", False) for stream in streams):
            console.reset()
        else:
            sys.stdin, sys.stdout, sys.stderr = streams
