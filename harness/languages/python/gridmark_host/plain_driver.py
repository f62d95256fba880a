"""The two things that any judge may ask for: run the file, or call one of its functions."""

from __future__ import annotations

import ast
import atexit
import sys

from .script import Script, Statement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from .console import Console

    Action = Callable[[Console], object]


class Driver:
    """`plan` runs in the host, where its work is kept between cases. The action runs the student's code."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._set_ups: dict[str, list[Statement]] = {}

    def plan(self, request: dict[str, Any]) -> Action:
        if "call" not in request:
            return self._run_file
        name = request["call"]
        if name not in self._set_ups:
            self._set_ups[name] = self._script.set_up(name, self._is_test)
        return lambda console: self._call(name, request["args"], console)

    def _is_test(self, statement: Statement) -> bool:
        node = statement.node
        prints = isinstance(node, ast.Expr) and "print" in statement.names
        return prints or isinstance(node, ast.Assert)

    def _call(self, name: str, args: list[object], console: Console) -> object:
        namespace = self._script.load(self._set_ups[name], console)
        if not callable(namespace.get(name)):
            raise AttributeError(f"the program has no function named {name}")
        return namespace[name](*args)

    def _run_file(self, console: Console) -> None:
        script = self._script
        exec(compile(script.tree, script.path, "exec", dont_inherit=True), script.new_module("__main__"))
        threading = sys.modules.get("threading")
        for thread in threading.enumerate() if threading else []:
            if threading and thread is not threading.current_thread() and not thread.daemon:
                thread.join()
        atexit._run_exitfuncs()
