"""The scratch folder: the submission's files, and whatever a case leaves there."""

from __future__ import annotations

import os

MOST_FILES_REPORTED = 8
MOST_BYTES_REPORTED = 200_000


class Workspace:
    """The program runs in `work`, inside the one folder that it may write to."""

    def __init__(self, root: str) -> None:
        self._root = root
        self.folder = os.path.join(root, "work")
        self._files: dict[str, bytes] = {}
        self._clean: dict[str, tuple[int, ...]] = {}

    def add(self, path: str, data: bytes) -> None:
        self._files[os.path.join(self.folder, *path.split("/"))] = data

    def lay_out(self) -> None:
        for path, data in self._files.items():
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "wb") as file:
                file.write(data)
            os.utime(path, (0, 0))  # Any write then shows, however coarse the clock.
        self._clean = self._survey(self._root)

    def changes(self) -> list[str]:
        now = self._survey(self._root)
        return sorted(path for path in {*now, *self._clean} if now.get(path) != self._clean.get(path))

    def written(self, changes: list[str]) -> list[dict[str, str]]:
        files = [path for path in changes if os.path.isfile(path) and not os.path.islink(path)]
        return [self._read(path) for path in files[:MOST_FILES_REPORTED]]

    def restore(self) -> None:
        for path in sorted(self._survey(self._root), reverse=True):
            if os.path.isdir(path) and not os.path.islink(path):
                os.rmdir(path)
            else:
                os.unlink(path)
        self.lay_out()

    def _read(self, path: str) -> dict[str, str]:
        with open(path, "rb") as file:
            data, before = file.read(), self._files.get(path, b"")
        if len(data) > len(before) and data.startswith(before):
            data = data[len(before) :]  # What was handed in is not this run's output.
        name = os.path.relpath(path, self.folder).replace(os.sep, "/")
        return {"path": name, "text": data[-MOST_BYTES_REPORTED:].decode("utf-8", "replace")}

    def _survey(self, folder: str) -> dict[str, tuple[int, ...]]:
        found: dict[str, tuple[int, ...]] = {}
        for entry in list(os.scandir(folder)):
            status = entry.stat(follow_symlinks=False)
            if entry.is_dir(follow_symlinks=False):
                found[entry.path] = (status.st_mode,)
                found.update(self._survey(entry.path))
            else:
                found[entry.path] = (status.st_mode, status.st_size, status.st_mtime_ns)
        return found
