"""What a host and a plain run both do around a framework: prepare the folder, and report a test."""

from __future__ import annotations

import os
import re
import sys
from typing import TYPE_CHECKING, Callable

from . import suite_gradescope, suite_missing
from .report import Report
from .suite_files import SuiteFiles
from .suite_guard import Guard
from .suite_outcome import Outcome, failure
from .suite_tally import Tally

if TYPE_CHECKING:
    from .importer import Importer


class SuiteRun:
    def __init__(self, files: SuiteFiles, importer: Importer) -> None:
        self._files, self._importer = files, importer
        self.guard = Guard(files)
        self._hidden_libraries = files.hidden_libraries()
        self._deleted: set[str] = set()
        suite_gradescope.install(files)

    def prepare(self, notes_deleted_files: bool) -> None:
        sys.modules.pop(self._files.module, None)  # A framework may have imported a library of that name, such as `queue`.
        self.guard.watch()
        if notes_deleted_files:
            sys.addaudithook(self._note_deletion)

    def list_tests(self, find: Callable[[], dict[str, Tally]], with_status: bool) -> Report:
        try:
            tallies = find()
        except Exception as error:
            return Report(_unwrapped(error))
        for stand_in in suite_missing.broken.values():
            return Report(stand_in._error or NameError(f"the program has no {stand_in.__name__}"))
        found = [tally.found(test_id) for test_id, tally in tallies.items()]
        if with_status:
            for test, tally in zip(found, tallies.values()):
                test["status"] = tally.outcome().status
        return Report(tests=found)

    def run_test(self, test_id: str, run: Callable[[], dict[str, Tally]]) -> Report:
        doubt = None
        try:
            tally = run().get(test_id)
            outcome = tally.outcome() if tally else Outcome("failed", "With this program, the test file does not make this test.")
            if not tally and test_id.startswith("doctest "):
                doubt = "The test is made from the examples in the program's own docstring, and this program has none there."
        except BaseException as error:
            outcome = self._failed_to_load(error)
        stand_in = suite_missing.broken_test(test_id)
        if stand_in is not None:
            suite_missing.used[:] = [stand_in]
        cause = suite_missing.used[0]._error if suite_missing.used else None
        self._restore_deleted()
        return self._report(self._failed_to_load(cause) if cause else outcome, doubt)

    def _find_cause(self, outcome: Outcome) -> tuple[BaseException | None, dict[str, object] | None]:
        """The error to report for a test, and the name that the program lacks, if that is why it failed."""
        error = outcome.error if outcome.status == "error" else None
        missing = suite_missing.missing_name(error if outcome.is_tests_own else None, self._files.folder, self._files.module)
        unbound = re.match(r"name '(\w+)' is not defined", str(error)) if isinstance(error, NameError) else None
        # A name may be absent only because the line that makes it crashed while the program loaded.
        name = missing["name"] if missing else unbound and unbound[1]
        cause = self._importer.find_cause(str(name)) if name else None
        if cause:
            return cause, None
        if missing:
            return NameError(f"the program has no {missing['name']}"), missing
        if isinstance(error, SystemExit):
            return RuntimeError("the program called exit() before the test was over"), None
        return error, None

    def _report(self, outcome: Outcome, doubt: str | None) -> Report:
        error, missing = self._find_cause(outcome)
        if error and error is not outcome.error:
            outcome.fields.update(status="error", message=f"{type(error).__name__}: {error}")
        has_passed = outcome.fields["status"] == "passed"
        unearned = self.guard.reasons() if has_passed or outcome.fields.get("credit") else None
        if unearned:
            outcome.fields["unearned"] = unearned
        for library in self._hidden_libraries:
            doubt = doubt or f"The test imports `{library}`, and got the program's own `{library}.py`."
        doubt = None if has_passed else doubt or self._importer.doubt
        return Report(error, test=outcome.tidied(self._files.folder), missing=missing, doubt=doubt)

    def _failed_to_load(self, error: BaseException) -> Outcome:
        if type(error).__name__ in ("SkipTest", "Skipped"):
            return Outcome("skipped", str(error))
        return failure(self._files, _unwrapped(error), isinstance(error, AssertionError))

    def _note_deletion(self, event: str, args: tuple[object, ...]) -> None:
        if event in ("os.remove", "os.rename") and args[-1] == -1 and os.path.isfile(str(args[0])):
            self._deleted.add(os.path.abspath(str(args[0])))

    def _restore_deleted(self) -> None:
        """A test may tidy away a file that the program wrote. It is put back empty, so that it is reported as written."""
        for path in self._deleted:
            if path.startswith(self._files.folder + os.sep) and os.path.isdir(os.path.dirname(path)):
                open(path, "ab").close()


def _unwrapped(error: BaseException) -> BaseException:
    """pytest wraps an error in an import in one of its own."""
    return (error.__cause__ if type(error).__name__ == "CollectError" else None) or error
