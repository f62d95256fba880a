"""Runs one test of a unittest file."""

from __future__ import annotations

import importlib
import unittest
from typing import Any, Iterator

from . import suite_missing
from .suite_files import SuiteFiles
from .suite_outcome import Outcome, failure, not_found, numbered


class UnittestSuite:
    def __init__(self, files: SuiteFiles) -> None:
        self._files = files
        if not files.codes:
            files.compile(None)

    def find(self, file: str) -> list[dict[str, str]]:
        return [{"id": name, "name": name} for name in self._load(file)]

    def run(self, file: str, test_id: str) -> Outcome:
        test = self._load(file).get(test_id)
        if test is None:
            return not_found()
        suite_missing.used.clear()
        suite_missing.note_uses(getattr(test, test._testMethodName))
        result = _Result(self._files)
        unittest.TestSuite([test]).run(result)  # A suite also runs the set-up of the class and the module.
        return result.outcome or Outcome("passed" if result.has_passed else "skipped")

    def _load(self, file: str) -> dict[str, unittest.TestCase]:
        parts = file[: -len(".py")].split("/")
        is_package = "/".join([*parts[:-1], "__init__.py"]) in self._files.files
        module = importlib.import_module(".".join(["tests", *parts]) if is_package else parts[-1])
        tests = [each for each in _flattened(unittest.TestLoader().loadTestsFromModule(module)) if self._is_ours(each)]
        return dict(zip(numbered(f"{type(test).__name__}.{test._testMethodName}" for test in tests), tests))

    def _is_ours(self, test: unittest.TestCase) -> bool:
        """`from lab import *` brings in the program's own tests, and `load_tests` may add its docstrings."""
        path = getattr(importlib.import_module(type(test).__module__), "__file__", "")
        return isinstance(test, unittest.FunctionTestCase) or self._files.name_of(path) is not None


def _flattened(suite: Any) -> Iterator[unittest.TestCase]:
    for each in suite:
        yield from _flattened(each) if isinstance(each, unittest.TestSuite) else [each]


class _Result(unittest.TestResult):
    """Keeps the first thing that went wrong. A failure outranks a skip."""

    def __init__(self, files: SuiteFiles) -> None:
        super().__init__()
        self._files = files
        self.outcome: Outcome | None = None
        self.has_passed = False

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.has_passed = True

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self._fail(err[1], "")

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self._fail(err[1], "")

    def addSubTest(self, test: unittest.TestCase, subtest: Any, err: Any) -> None:
        if err:
            self._fail(err[1], f"In the subtest {subtest._subDescription()}: ")

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.outcome = self.outcome or Outcome("skipped", reason)

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addSkip(test, "It is marked as an expected failure.")

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.outcome = Outcome("failed", "It is marked as an expected failure, but it passed.")

    def _fail(self, error: BaseException, context: str) -> None:
        if self.outcome is None or self.outcome.status == "skipped":
            self.outcome = failure(self._files, error, isinstance(error, AssertionError))
            self.outcome.fields["message"] = f"{context}{self.outcome.fields.get('message', '')}"
