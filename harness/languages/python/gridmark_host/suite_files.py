"""The instructor's tests/ folder: compiled once in the host, and put on disk only for a run of a test."""

from __future__ import annotations

import ast
import os
import shutil
import sys
from types import CodeType
from typing import Callable

from .suite_missing import allow_missing_names

RUNNERS = {"main", "TextTestRunner"}
FRAMEWORKS = {"unittest", "pytest"}


class SuiteFiles:
    """`folder` is the one that the program runs in. `main` is its main file, which tests import as `module`."""

    def __init__(self, files: dict[str, bytes], folder: str, main: str, module: str) -> None:
        self.files, self.folder, self.main, self.module = files, folder, main, module
        self.wanted = f"{module}.py"
        self.root = os.path.join(folder, "tests")
        self.codes: dict[str, CodeType] = {}
        self.trees: dict[str, ast.Module] = {}
        # These may be the model solution, with examples in its docstrings. They never reach the disk.
        self.withheld = {name for name in files if name == self.wanted}
        for name in files:
            try:
                if name.endswith(".py"):
                    self.trees[name] = ast.parse(files[name], self.path_of(name))
            except (SyntaxError, ValueError):
                pass  # Importing the file reports this.

    def path_of(self, name: str) -> str:
        return os.path.join(self.root, *name.split("/"))

    def name_of(self, path: str) -> str | None:
        """The path from tests/ of one of the instructor's files."""
        name = path[len(self.root) + 1 :].replace(os.sep, "/")
        return name if path.startswith(self.root + os.sep) and name in self.files and name not in self.withheld else None

    def text_of(self, name: str) -> str:
        return self.files[name].decode("utf-8", "replace").replace("\r\n", "\n")

    def compile(self, rewrite: Callable[[ast.Module, bytes, str], None] | None) -> None:
        for name in self.trees.keys() - self.withheld:
            path = self.path_of(name)
            tree = ast.parse(self.files[name], path)
            tree.body = [node for node in tree.body if not _starts_runner(node, tree)]
            if rewrite:
                rewrite(tree, self.files[name], path)
            allow_missing_names(tree)
            try:
                self.codes[path] = compile(tree, path, "exec", dont_inherit=True)
            except SyntaxError:
                pass  # Importing the file reports this.

    def lay_out(self) -> None:
        """Tests are written to run from beside the program or from a folder below it, so both find their files."""
        if os.path.isdir(self.root):
            shutil.rmtree(self.root)
        elif os.path.exists(self.root):
            os.unlink(self.root)
        for name in self.files.keys() - self.withheld:
            _write(self.path_of(name), self.files[name])
            if not name.endswith(".py"):
                _write(os.path.join(self.folder, *name.split("/")), self.files[name])
        os.makedirs(self.root, exist_ok=True)
        for folder in (self.folder, self.root):
            if not os.path.exists(os.path.join(folder, self.wanted)):
                _link(self.main, os.path.join(folder, self.wanted))
        if any(b"python" in data for data in self.files.values()):
            self._offer_python()

    def _offer_python(self) -> None:
        """A test may start the program with the command `python` or `python3`."""
        commands = os.path.join(self.root, ".commands")
        os.mkdir(commands)
        if sys.platform == "win32":
            _offer_python3(commands)
            commands += os.pathsep + os.path.dirname(sys.executable)
        else:
            for name in ("python", "python3"):
                os.symlink(sys.executable, os.path.join(commands, name))
        os.environ["PATH"] = commands + os.pathsep + os.environ.get("PATH", os.defpath)


def _offer_python3(commands: str) -> None:
    """Windows has no python3.exe. A shell finds a batch file in its place, but `subprocess` alone does not."""
    _write(os.path.join(commands, "python3.bat"), b"@python %*\r\n")
    winapi = __import__("_winapi")
    create = winapi.CreateProcess

    def create_process(file: str | None, line: str, *rest: object) -> object:
        name, _, arguments = line.partition(" ")
        return create(file, f'"{sys.executable}" {arguments}' if name == "python3" else line, *rest)

    setattr(winapi, "CreateProcess", create_process)


def _starts_runner(node: ast.stmt, tree: ast.Module) -> bool:
    """Whether this is a line such as `unittest.main()`, which would run every test and then exit."""
    if not isinstance(node, ast.Expr):
        return False
    imported = {
        alias.asname or alias.name
        for each in tree.body
        if isinstance(each, ast.ImportFrom) and each.module in FRAMEWORKS
        for alias in each.names
        if alias.name in RUNNERS
    }
    return any(
        (isinstance(part, ast.Attribute) and part.attr in RUNNERS and getattr(part.value, "id", "") in FRAMEWORKS)
        or (isinstance(part, ast.Name) and part.id in imported)
        for part in ast.walk(node)
    )


def _write(path: str, data: bytes) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.write(data)


def _link(target: str, path: str) -> None:
    try:
        os.symlink(target, path)
    except OSError:
        shutil.copyfile(target, path)  # Windows allows links only to some users.
