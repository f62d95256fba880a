"""Keeps a host's cases apart.

Each case runs in a fork of the host. A self-contained program's cases run in the host itself, with new modules each time.
Where there are no forks, a host serves a single case.
"""

from __future__ import annotations

import _signal  # type: ignore
import os
import sys

from . import libraries
from .case import Case
from .checkpoint import Checkpoint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, NoReturn

    from .channel import Channel
    from .plain_driver import Action
    from .script import Script
    from .workspace import Workspace

# A host that has grown by more is replaced, since memory that it keeps would count against the next case.
MAX_GROWTH_BYTES = 16 << 20


class CaseRunner:
    """Make it when the program and its libraries are loaded."""

    def __init__(self, channel: Channel, workspace: Workspace, script: Script, is_fresh: bool) -> None:
        self._channel, self._workspace, self._script = channel, workspace, script
        self._folder = os.path.dirname(script.path)
        self._can_fork = hasattr(os, "fork") and not is_fresh
        self._child = 0
        self._limits: dict[str, Any] = {}
        if self._can_fork:
            self._exit_with_grader()
            self._start_memory = libraries.peak_memory_bytes()

    def run(self, driver: Any, limits: dict[str, Any], request: dict[str, Any]) -> None:
        self._limits = limits
        action = driver.plan(request["request"])
        self._workspace.start_case(self._folder, request["options"])
        if not self._can_fork:
            _run_to_exit(self._start_case(request, self._report_done), action, request)
        changing_objects = self._list_objects_to_restore(driver, request)
        if changing_objects is None:
            self._run_in_fork(action, request)
        else:
            self._run_in_host(action, request, Checkpoint(changing_objects))

    def _list_objects_to_restore(self, driver: Any, request: dict[str, Any]) -> list[object] | None:
        """The driver's objects that the case will change, or None if it needs a fork. A fork costs more than most cases do."""
        is_instrumented = request.get("stepLimit") or request["options"].get("draws") is not None
        if is_instrumented or not self._script.scope or not hasattr(driver, "list_objects_to_restore"):
            return None
        objects: list[object] | None = driver.list_objects_to_restore(request["request"])
        return objects

    def _start_case(self, request: dict[str, Any], report_exit: Callable[[], None] | None) -> Case:
        os.chdir(self._folder)
        sys.path.insert(0, self._folder)
        sys.argv[1:] = request["options"].get("argv", [])
        return Case(self._channel, self._limits, self._workspace.folder, report_exit, self._can_fork)

    def _run_in_fork(self, action: Action, request: dict[str, Any]) -> None:
        self._channel.release()
        self._child = os.fork()
        if self._child == 0:
            os.setpgid(0, 0)
            _signal.signal(_signal.SIGTERM, _signal.SIG_DFL)
            _signal.signal(_signal.SIGALRM, _signal.SIG_DFL)
            _run_to_exit(self._start_case(request, None), action, request)
        status = os.waitpid(self._child, 0)[1]
        self._kill_children()
        exit_status = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        self._report_done(exit_status, reusable=True)

    def _run_in_host(self, action: Action, request: dict[str, Any], checkpoint: Checkpoint) -> None:
        if self._channel.typed_ahead:
            self._channel.hold()  # A self-contained program cannot print past the host, so the order stays.
        self._start_case(request, self._report_done).run_in_host(action, request["seed"])
        if libraries.peak_memory_bytes() - self._start_memory > MAX_GROWTH_BYTES:
            return self._report_done(reusable=False)
        imported = checkpoint.restore(self._workspace.folder)
        os.chdir(self._workspace.root)
        # A file of the program's may have been imported in place of a library, and that file was not checked.
        test_files = {path for path in imported if path.startswith(os.path.join(self._folder, "tests", ""))}
        were_all_checked = imported - test_files <= {self._script.path} and len(test_files) <= 1
        self._report_done(reusable=were_all_checked)

    def _exit_with_grader(self) -> None:
        """Outside a sandbox, nothing else would end a waiting child when the grader is killed."""
        grader = os.getppid()

        def exit_if_abandoned(number: int, frame: object) -> None:
            if number == _signal.SIGTERM or os.getppid() != grader:
                self._kill_children()
                os._exit(0)

        _signal.signal(_signal.SIGTERM, exit_if_abandoned)
        _signal.signal(_signal.SIGALRM, exit_if_abandoned)
        _signal.setitimer(_signal.ITIMER_REAL, 0.5, 0.5)

    def _kill_children(self) -> None:
        try:
            if self._child:
                os.killpg(self._child, _signal.SIGKILL)
        except OSError:
            pass  # None are left.
        self._child = 0

    def _report_done(self, status: int = 0, reusable: bool = False) -> None:
        written: list[dict[str, object]] = []
        try:
            written = self._workspace.end_case(self._limits["outputKb"] * 1024, reusable)
        except (OSError, RecursionError):
            reusable = False
        # A process that left its group can only be ended with the whole sandbox.
        reusable = reusable and not _has_children()
        self._channel.send("done", status=status, written=written, reusable=reusable)
        if reusable:
            self._channel.release_if_due()
        else:
            self._channel.release()


def _run_to_exit(case: Case, action: Action, request: dict[str, Any]) -> NoReturn:
    if request.get("stepLimit"):
        case.count_steps(request["stepLimit"])
    case.run(action, request["seed"], request["options"].get("draws"))


def _has_children() -> bool:
    """In Linux's sandboxes, whatever a case leaves running becomes a child of the host."""
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True
