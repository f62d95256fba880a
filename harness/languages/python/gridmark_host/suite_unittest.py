"""Finds and runs the tests of a unittest file."""

from __future__ import annotations

import importlib
import re
import sys
import unittest
from typing import Any, Iterator

from . import suite_missing
from .suite_files import SuiteFiles
from .suite_outcome import Outcome, failure, numbered
from .suite_tally import Tally, chosen

# The runners of Gradescope and of Helsinki's tmc collect what is printed, and their tests may read it from there.
READS_BUFFER = re.compile(rb"\b(gradescope_utils|tmc)\b|sys\.stdout\.getvalue")


class UnittestSuite:
    def __init__(self, files: SuiteFiles) -> None:
        self._files = files
        self._is_buffered = files.mentions(READS_BUFFER)

    def find(self, file: str) -> dict[str, Tally]:
        return {name: _tally(name, test) for name, test in self._load(file).items()}

    def run(self, file: str, test_id: str | None, after_earlier: bool = False) -> dict[str, Tally]:
        tests = self._load(file)
        names = chosen(list(tests), test_id, after_earlier)
        tallies = {name: _tally(name, tests[name]) for name in names}
        suite_missing.used.clear()
        if test_id in tallies:
            suite_missing.note_uses(tallies[str(test_id)].function)
        result = _Result(self._files, [(tests[name], tallies[name]) for name in names])
        result.buffer = self._is_buffered
        unittest.TestSuite(tests[name] for name in names).run(result)  # A suite also runs the set-up of classes and modules.
        return tallies

    def _load(self, file: str) -> dict[str, unittest.TestCase]:
        parts = file[: -len(".py")].split("/")
        is_package = "/".join([*parts[:-1], "__init__.py"]) in self._files.files
        module = importlib.import_module(".".join(["tests", *parts]) if is_package else parts[-1])
        loader = unittest.TestLoader()
        tests = [each for each in _flattened(loader.loadTestsFromModule(module)) if self._is_ours(each)]
        if loader.errors:
            raise RuntimeError(loader.errors[0])
        return dict(zip(numbered(map(_test_name, tests)), tests))

    def _is_ours(self, test: unittest.TestCase) -> bool:
        """`from lab import *` brings in the program's own tests."""
        return not self._files.is_students(str(getattr(sys.modules.get(type(test).__module__), "__file__", "")))


def _flattened(suite: Any) -> Iterator[unittest.TestCase]:
    for each in suite:
        yield from _flattened(each) if isinstance(each, unittest.TestSuite) else [each]


def _test_name(test: unittest.TestCase) -> str:
    """Doctests that `load_tests` adds all have one class and method, so they go by their docstring or file."""
    examples = getattr(test, "_dt_test", None)
    return f"doctest {examples.name}" if examples else f"{type(test).__name__}.{test._testMethodName}"


def _tally(name: str, test: unittest.TestCase) -> Tally:
    return Tally(name, getattr(test, test._testMethodName), type(test))


def _name_owners(kind: type) -> tuple[str, str]:
    """A test's module and class, as unittest names them when their set-up fails."""
    return f"({kind.__module__})", f"({kind.__module__}.{kind.__qualname__})"


class SubTests:
    """The part of a unittest result that hears of subtests. A test passes if those that are not skipped do."""

    def __init__(self, files: SuiteFiles, tally: Tally) -> None:
        self._files, self._tally = files, tally

    def add(self, test: object, subtest: Any, err: Any) -> None:
        if not err:
            self._tally.has_passed = True
            return
        outcome = failure(self._files, err[1], isinstance(err[1], AssertionError))
        outcome.fields["message"] = f"In the subtest {subtest._subDescription()}: {outcome.fields.get('message', '')}"
        self._tally.fail(outcome)

    def skip(self, test: object, reason: str) -> None:
        if hasattr(test, "_subDescription"):
            self._tally.skipped_parts += 1
        else:
            self._tally.skip(reason)


class _Result(unittest.TestResult):
    def __init__(self, files: SuiteFiles, tests: list[tuple[unittest.TestCase, Tally]]) -> None:
        super().__init__()
        self._files, self._tests = files, tests
        self._tallies = {id(test): tally for test, tally in tests}

    def _find_tallies(self, test: Any) -> list[Tally]:
        """What goes wrong in setting up a class or module goes to its tests. In tearing one down, it goes to none."""
        tally = self._tallies.get(id(getattr(test, "test_case", test)))
        if tally:
            return [tally]
        step, _, place = str(test).partition(" ")
        if not step.startswith("setUp"):
            return []
        return [tally for each, tally in self._tests if place in _name_owners(type(each))]

    def startTest(self, test: unittest.TestCase) -> None:
        super().startTest(test)
        for tally in self._find_tallies(test):
            tally.start()

    def stopTest(self, test: unittest.TestCase) -> None:
        buffer = getattr(self, "_stdout_buffer", None)
        for tally in self._find_tallies(test):
            tally.stop(buffer.getvalue() if buffer else "")
        super().stopTest(test)

    def addSuccess(self, test: unittest.TestCase) -> None:
        for tally in self._find_tallies(test):
            tally.has_passed = True

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        for tally in self._find_tallies(test):
            tally.fail(failure(self._files, err[1], isinstance(err[1], AssertionError)))

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addError(test, err)

    def addSubTest(self, test: unittest.TestCase, subtest: Any, err: Any) -> None:
        for tally in self._find_tallies(test):
            SubTests(self._files, tally).add(test, subtest, err)

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        for tally in self._find_tallies(test):
            SubTests(self._files, tally).skip(test, reason)

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addSkip(test, "It is marked as an expected failure.")

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        for tally in self._find_tallies(test):
            tally.fail(Outcome("failed", "It is marked as an expected failure, but it passed."))
