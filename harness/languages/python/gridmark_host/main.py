"""The request loop of a host, which serves one submission."""

from __future__ import annotations

import ast
import gc
import json
import os
import site
import sys
import warnings

from . import forks, libraries, pictures, plain_driver, source
from .case_runner import CaseRunner
from .chance import number_objects
from .channel import Channel
from .importer import Importer
from .script import Script
from .self_contained import Scope
from .workspace import Workspace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# Imported once, ahead of the cases, if the program mentions them.
COMMON_MODULES = {"random", "string", "copy", "math", "typing", "pprint", "unittest", "dataclasses", "datetime"}
# A pool starts a process for each processor, and on a large server would pass the limit on processes.
MAX_PROCESSORS = 4
RANDOM_MODULES = (b"random", b"secrets")
SETS = {ast.Set, ast.SetComp}


class Host:
    _runner: CaseRunner

    def __init__(self) -> None:
        self._channel = Channel()
        self._workspace = Workspace(os.getcwd())
        self._drivers: dict[str, Any] = {}
        self._tests: dict[str, bytes] = {}
        self._compiled_tests: dict[str, bytes] = {}
        self._has_loaded = self._numbers_objects = False

    def serve(self) -> None:
        try:
            while True:
                self._answer(*self._channel.receive())
        except Exception as error:
            _fail(self._channel, error)

    def _answer(self, name: str, fields: list[bytes]) -> None:
        if name == "file":
            self._workspace.add(fields[0].decode(), fields[1])
        elif name == "test-file":
            self._tests[fields[0].decode()] = fields[1]
        elif name == "compiled-test":
            self._compiled_tests[fields[0].decode()] = fields[1]
        elif name == "load":
            problems = self._load(json.loads(fields[0]))
            tests = self._drivers.get("tests")
            self._channel.send("loaded", problems=problems, compiledTests=tests.compiler.export() if tests else {})
        elif name == "run":
            limits, request = map(json.loads, fields)
            self._runner.run(self._drivers[request["driver"]], limits, request)
        elif name == "batch":
            self._run_batch(int(fields[0]))

    def _run_batch(self, count: int) -> None:
        """All is read first, so that a program which reads past the host finds nothing."""
        channel = self._channel
        for typing, run in [(channel.receive(), channel.receive()) for _ in range(count)]:
            channel.typed_ahead = typing
            self._answer(*run)
        channel.typed_ahead = None
        channel.release()

    def _load(self, settings: dict[str, Any]) -> list[dict[str, Any]]:
        """Gives the problems of the build. A host that has served one program may be given an edited copy of it."""
        self._workspace.lay_out()
        try:
            for name in [*settings["alsoChecked"], settings["main"]]:
                path = os.path.join(self._workspace.folder, *name.split("/"))
                tree = _parse_and_check(path, settings["checksCells"])
            script = Script(path, tree)
        except (SyntaxError, ValueError) as error:
            message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            line, column = (getattr(error, place, None) or 1 for place in ("lineno", "offset"))
            return [{"file": name, "line": line, "message": message, "column": column}]
        if settings["olderSyntax"]:
            from .older_syntax import find_problems

            if problems := find_problems(self._workspace.folder, **settings["olderSyntax"]):
                return problems
        self._prepare_for(script, settings)
        return []

    def _prepare_for(self, script: Script, settings: dict[str, Any]) -> None:
        folder, own_name = os.path.split(script.path)
        supplied = [os.path.join(folder, *each.split("/")) for each in settings["supplied"]]
        script.importer = Importer(script, [settings["module"], own_name.partition(".")[0]], supplied)
        self._drivers["plain"] = plain_driver.Driver(script)
        if settings["hasDriver"]:
            self._drivers["judge"] = __import__("gridmark_driver").Driver(script)
        mentioned = {name.partition(".")[0] for statement in script.statements for name in statement.names}
        self._fix_order_of_sets(script, mentioned)
        self._import_libraries(folder, mentioned, settings["libraries"])
        if self._tests:
            self._load_frameworks(script, settings)
        scope = Scope()
        if not isinstance(script.tree, source.Notebook) and scope.is_self_contained(script.nodes):
            script.scope = scope
        if not self._has_loaded:
            self._has_loaded = True
            self._adapt_system()
            gc.freeze()  # A fork's collector would otherwise copy every page that it shares with the host.
        self._runner = CaseRunner(self._channel, self._workspace, script, settings["fresh"])

    def _fix_order_of_sets(self, script: Script, mentioned: set[str]) -> None:
        uses_sets = SETS & set(map(type, script.nodes)) or mentioned & {"set", "frozenset"}
        # A dataclass makes a hash of its own only if it finds none.
        if uses_sets and not self._numbers_objects and not mentioned & {"dataclasses", "attr", "attrs"}:
            self._numbers_objects = True
            number_objects(self._workspace.folder)

    def _import_libraries(self, folder: str, mentioned: set[str], slow_libraries: list[str]) -> None:
        """A library is left out if the program has a module of that name."""
        # `random` is seeded only if it is loaded before the case starts, whichever file imports it.
        if self._workspace.mentions(RANDOM_MODULES):
            mentioned = mentioned | {"random"}
        for module in sorted(COMMON_MODULES & mentioned):
            if not os.path.exists(os.path.join(folder, f"{module}.py")):
                __import__(module)
        libraries.preload([name for name in slow_libraries if not _has_own_module(folder, name)])

    def _load_frameworks(self, script: Script, settings: dict[str, Any]) -> None:
        """This is slow, so it is done before any test's time starts."""
        gc.disable()
        from .suites import Driver

        self._drivers["tests"] = driver = Driver(script.importer, self._tests, self._compiled_tests, settings)
        for file in settings["testFiles"]:
            driver.plan({"file": file})
        gc.enable()

    def _adapt_system(self) -> None:
        processors = min(os.cpu_count() or 1, MAX_PROCESSORS)
        for name in {"cpu_count", "process_cpu_count"} & set(vars(os)):
            setattr(os, name, lambda: processors)
        if sys.platform == "win32" and self._workspace.mentions((b"getpass",)):
            getpass: Any = __import__("getpass")
            getpass.getpass = getpass.fallback_getpass  # The usual one reads the console, where nobody types.


def _has_own_module(folder: str, library: str) -> bool:
    path = os.path.join(folder, library.partition(".")[0])
    return os.path.exists(f"{path}.py") or os.path.isdir(path)


def _parse_and_check(path: str, checks_cells: bool) -> ast.Module:
    """Some errors of syntax, such as a `return` outside a function, show only when a file is compiled."""
    tree = source.parse(path)
    if not isinstance(tree, source.Notebook):
        compile(tree, path, "exec", dont_inherit=True)
    elif checks_cells:
        source.check_cells(tree)
    return tree


def _fail(channel: Channel, error: Exception) -> NoReturn:
    channel.release()
    channel.send("failed", text=repr(error))
    os._exit(1)


def _prepare(preparation: dict[str, Any]) -> None:
    """Imports what does not depend on the program, so that a fork server can do it once for a class."""
    if preparation["hasDriver"]:
        __import__("gridmark_driver")
    # The host starts without `site`, whose hooks can take longer than a whole case.
    sys.path[:] = sys.path[1:] + preparation["packages"]
    getattr(site, "setquit")()
    getattr(site, "sethelper")()
    if sys.platform == "linux":
        __import__("resource")
    pictures.install()
    libraries.preload(preparation["libraries"])
    if "framework" in preparation:
        gc.disable()
        from .suite_framework import import_framework

        __import__(f"{__package__}.suites")
        import_framework(preparation["framework"], is_host=True)
        gc.enable()


def serve() -> None:
    warnings.simplefilter("ignore")
    try:
        _prepare(json.loads(sys.argv[2]))
    except Exception as error:
        if forks.is_server():
            raise  # The grader then starts a new process, which reports it.
        _fail(Channel(), error)
    forks.serve_if_asked()
    Host().serve()
