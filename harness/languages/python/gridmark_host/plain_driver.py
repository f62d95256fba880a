"""The things that any judge may ask for: run the file, call one of its functions, or evaluate code against it."""

from __future__ import annotations

import atexit
import sys

from .evaluate import Call, Evaluation
from .report import Report
from .script import Script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from .console import Console

    Action = Callable[[Console], object]


class Driver:
    """`plan` runs in the host, where its work is kept between cases. The action runs the student's code."""

    def __init__(self, script: Script) -> None:
        self._script = script

    def plan(self, request: dict[str, Any]) -> Action:
        importer = self._script.importer
        if "copies" in request:
            from .screen import Screen

            return Screen(self._script, request)
        if "call" in request:
            call = Call(importer, request["call"], request["args"], request.get("detailed", False))
            if request.get("detailed"):
                return call
            return lambda console: call(console).returned()
        if "evaluate" not in request:
            return self._run_file
        try:
            return Evaluation(importer, request["evaluate"], request["showsAll"])
        except SyntaxError as error:
            report = Report(error)
            return lambda console: report

    def _run_file(self, console: Console) -> None:
        script = self._script
        exec(compile(script.tree, script.path, "exec", dont_inherit=True), script.new_module("__main__"))
        threading = sys.modules.get("threading")
        for thread in threading.enumerate() if threading else []:
            if threading and thread is not threading.current_thread() and not thread.daemon:
                thread.join()
        atexit._run_exitfuncs()
