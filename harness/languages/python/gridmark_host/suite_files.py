"""The instructor's tests/ folder, which is put on disk only for a run of a test."""

from __future__ import annotations

import ast
import os
import re
import shutil
import sys
from importlib.machinery import PathFinder
from types import CodeType
from typing import Any

from . import source

RUNNERS = {"main", "TextTestRunner", "JSONTestRunner"}
FRAMEWORKS = {"unittest", "pytest"}
GRADESCOPE_FOLDERS = re.compile(rb"/autograder/(submission|source)\b")
# Many courses call their folder of tests `test`, and name it in paths and imports.
TEST_IN_PATH = re.compile(rb"""["'](\./)?test[/\\]|(join\(.*|Path\(|/ *)["']test["']""")
TEST_IN_IMPORT = re.compile(rb"(?m)^[ \t]*(from|import)[ \t]+test[. \t]")
IMPORTED_WORD = re.compile(r"\w+")
IMPORT_LINE = re.compile(r"^[ \t]*(?:from[ \t]+\.*(\w+)|import[ \t]+(.*))", re.M)


class SuiteFiles:
    """`main` is the program's main file, which tests import as `module`. Tests run in its folder."""

    def __init__(self, files: dict[str, bytes], main: str, settings: dict[str, Any]) -> None:
        self.main, self.folder = main, os.path.dirname(main)
        self.module: str = settings["module"]
        self.wanted = f"{self.module}.py"
        self.root = os.path.join(self.folder, "tests")
        self.supplied = {os.path.join(self.folder, *each.split("/")) for each in settings["supplied"]}
        self._model_files = {self.wanted, *settings["modelFiles"]}
        self.codes: dict[str, CodeType] = {}
        self.trees: dict[str, ast.Module] = {}
        self.files = dict(files)
        # Those in which a path of Gradescope's has become this submission's folder.
        self.with_own_paths: set[str] = set()
        for name in files:
            if name.endswith(".py"):
                self._read(name)
        # These may be the model solution, with examples in its docstrings. They never reach the disk.
        self.withheld = {name for name in files if self.is_programs(name)}
        self.handed_in = {os.path.join(parent, name) for parent, folders, names in os.walk(self.folder) for name in names + folders}
        self.program = self._program_files()
        # Those that the program does not import, and that would hide a library or one of the tests.
        self.unused_files = [path for path in self._beside_main() - self.program if self._is_library(path)]
        self.packages = self._packages_around_main()
        self._as_test = self._files_as_test()

    def _read(self, name: str) -> None:
        here = self.folder.replace(os.sep, "/").encode()
        data = GRADESCOPE_FOLDERS.sub(lambda _: here, self.files[name])
        if data != self.files[name]:
            self.with_own_paths.add(name)
        try:
            tree = ast.parse(data, self.absolute_path(name))
            self.files[name] = _without_runners(data, tree)
            self.trees[name] = tree if self.files[name] == data else ast.parse(self.files[name], self.absolute_path(name))
        except (SyntaxError, ValueError):
            pass  # Importing the file reports this.

    def absolute_path(self, name: str) -> str:
        return os.path.join(self.root, *name.split("/"))

    def find_name(self, path: str) -> str | None:
        """The path from tests/ of one of the instructor's files."""
        name = path[len(self.root) + 1 :].replace(os.sep, "/")
        return name if path.startswith(self.root + os.sep) and name in self.files and name not in self.withheld else None

    def read_text(self, name: str) -> str:
        return self.files[name].decode("utf-8", "replace").replace("\r\n", "\n")

    def is_programs(self, name: str) -> bool:
        """Whether a file of tests/ has the name of one that students write."""
        return name in self._model_files and not name.startswith("_")

    def is_students(self, path: str) -> bool:
        return path.startswith(self.folder + os.sep) and self.find_name(path) is None and path not in self.supplied

    def mentions(self, pattern: re.Pattern[bytes]) -> bool:
        return any(pattern.search(self.files[name]) for name in self.trees)

    def hidden_libraries(self) -> list[str]:
        """Libraries that the tests import, and in whose place they get a module of the program."""
        imported = {each.partition(".")[0] for tree in self.trees.values() for each in imported_modules(tree)} - FRAMEWORKS
        own = (path for path in self.program - {self.main} if os.path.basename(path) not in self._model_files)
        return sorted(_stem(path) for path in own if _stem(path) in imported and PathFinder.find_spec(_stem(path)))

    def _beside_main(self) -> set[str]:
        return {path for path in self.handed_in - self.supplied if path.endswith(".py") and os.path.dirname(path) == self.folder}

    def _program_files(self) -> set[str]:
        """The main file, those that the model has too, and all that they import. A student may hand in others too."""
        beside = self._beside_main()
        found = [self.main, *(path for path in beside - {self.main} if os.path.basename(path) in self._model_files)]
        for path in found:
            with open(path, encoding="utf-8", errors="replace") as file:
                imports = " ".join(map(" ".join, IMPORT_LINE.findall(file.read())))
            words = set(IMPORTED_WORD.findall(imports))
            found += sorted(other for other in beside if _stem(other) in words and other not in found)
        return set(found)

    def _is_library(self, path: str) -> bool:
        """Call this before the program's folder is on the import path."""
        return os.path.basename(path) in self.files or PathFinder.find_spec(_stem(path)) is not None

    def _packages_around_main(self) -> set[str]:
        """Tests may import the program as `src.lab`, wherever the student keeps it."""
        pattern = re.compile(rf"""(?:import |from |["'])(\w+)\.{self.module}\b|from (\w+) import {self.module}\b""")
        names = {found[1] or found[2] for name in self.trees for found in pattern.finditer(self.read_text(name))}
        top_level = [*os.listdir(self.folder), *(name.split("/")[0] for name in self.files)]
        taken = {self.module, "test", "tests", *map(_stem, top_level)}
        return {name for name in names - taken if name not in sys.builtin_module_names and not PathFinder.find_spec(name)}

    def lay_out(self) -> None:
        """Tests are written to run from beside the program or from a folder below it, so both find their files."""
        for path in filter(os.path.isfile, self.unused_files):
            os.unlink(path)
        if os.path.isdir(self.root):
            shutil.rmtree(self.root)
        elif os.path.exists(self.root):
            os.unlink(self.root)
        for name in self.files.keys() - self.withheld:
            _write(self.absolute_path(name), self.files[name])
            if not name.endswith(".py"):
                _write(os.path.join(self.folder, *name.split("/")), self.files[name])
        os.makedirs(self.root, exist_ok=True)
        self._lay_out_as_test()
        self._lay_out_main_under_wanted_name()
        self._lay_out_packages()
        if any(b"python" in data for data in self.files.values()):
            self._offer_python()

    def _lay_out_main_under_wanted_name(self) -> None:
        for folder in (self.folder, self.root):
            if os.path.exists(wanted := os.path.join(folder, self.wanted)):
                continue
            if source.is_notebook(text := source.read(self.main)):
                _write(wanted, source.without_broken_cells(text).encode())
            else:
                _link(self.main, wanted)

    def _lay_out_packages(self) -> None:
        beside = [entry.path for entry in os.scandir(self.folder) if entry.is_file()] if self.packages else []
        for package in self.packages:
            os.mkdir(os.path.join(self.folder, package))
            for path in beside:
                _link(path, os.path.join(self.folder, package, os.path.basename(path)))

    def _lay_out_as_test(self) -> None:
        """The files of tests/ are also found under test/, if the tests look there."""
        folder = os.path.join(self.folder, "test")
        if self._as_test and os.path.isfile(folder):
            os.unlink(folder)
        for name, data in self._as_test.items():
            _write(os.path.join(folder, *name.split("/")), data)

    def _files_as_test(self) -> dict[str, bytes]:
        names = self.files.keys() - self.withheld if self.mentions(TEST_IN_PATH) else set()
        files = {name: self.files[name] for name in names if not name.endswith(".py")}
        if self.mentions(TEST_IN_IMPORT) and "test.py" not in {*self.files, *self._model_files}:
            files["__init__.py"] = f"__path__ = [{self.root!r}]\n".encode()
        return files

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


def imported_modules(tree: ast.Module) -> set[str]:
    names: set[str] = set()
    for node in tree.body:
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.update([node.module, *(f"{node.module}.{alias.name}" for alias in node.names)])
    return names


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _offer_python3(commands: str) -> None:
    """Windows has no python3.exe. A shell finds a batch file in its place, but `subprocess` alone does not."""
    _write(os.path.join(commands, "python3.bat"), b"@python %*\r\n")
    winapi = __import__("_winapi")
    create = winapi.CreateProcess

    def create_process(file: str | None, line: str, *rest: object) -> object:
        name, _, arguments = line.partition(" ")
        return create(file, f'"{sys.executable}" {arguments}' if name == "python3" else line, *rest)

    setattr(winapi, "CreateProcess", create_process)


def _without_runners(data: bytes, tree: ast.Module) -> bytes:
    """Blanks a line such as `unittest.main()`, which would run every test and then exit."""
    lines = data.splitlines(keepends=True)
    for node in tree.body:
        if node.col_offset == 0 and _starts_runner(node, tree):
            lines[node.lineno - 1 : node.end_lineno] = [b"\n"] * ((node.end_lineno or node.lineno) - node.lineno + 1)
    return b"".join(lines)


def _starts_runner(node: ast.stmt, tree: ast.Module) -> bool:
    if not isinstance(node, ast.Expr):
        return False
    imported = {
        alias.asname or alias.name
        for each in tree.body
        if isinstance(each, ast.ImportFrom) and (each.module in FRAMEWORKS or "gradescope" in (each.module or ""))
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
