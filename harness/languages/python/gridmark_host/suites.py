"""Serves `list-tests` and `test` in a host, which loads each file's framework ahead of the runs."""

from __future__ import annotations

import os
import re
import sys
from typing import Any, Callable, Protocol

from .console import Console
from .effects import own_variables
from .importer import Importer
from .report import Report
from .self_contained import Scope, all_nodes, is_known_library
from .suite_code import SuiteCompiler
from .suite_files import FRAMEWORKS, SuiteFiles, imported_modules
from .suite_framework import NO_PYTEST, choose_framework, has_pytest
from .suite_imports import SuiteFinder, is_used_as_library
from .suite_run import SuiteRun
from .suite_tally import Tally

WORD = re.compile(r"[^\W\d]\w*")


class Suite(Protocol):
    def find(self, file: str) -> dict[str, Tally]:
        ...

    def run(self, file: str, test_id: str) -> dict[str, Tally]:
        ...


class Driver:
    """`plan` runs in the host, so it loads no test and none of the student's code. Its action does both."""

    def __init__(self, importer: Importer, tests: dict[str, bytes], compiled: dict[str, bytes], settings: dict[str, Any]) -> None:
        self._importer = importer
        self._files = files = SuiteFiles(tests, importer.script.path, settings)
        self.compiler = SuiteCompiler(files, compiled)
        self._suite_run = SuiteRun(files, importer)
        self._by_framework: dict[str, Suite | None] = {}
        self._frameworks = {name: choose_framework(name, files) for name in tests}
        self._self_contained_files: dict[str, bool] = {}
        self._is_library = is_used_as_library(files.module, files.trees.values())
        # A test may name a function in a string, as `patch("lab.fetch")` does, so every word counts.
        self._wanted: set[str] = set()
        for name in tests:
            own = own_variables(files.trees[name]) if name in files.trees and name not in files.withheld else set()
            self._wanted |= set(WORD.findall(files.read_text(name))) - own
        importer.prepare(self._wanted)
        self._import_libraries()

    def plan(self, request: dict[str, Any]) -> Callable[[Console], Report]:
        framework = self._frameworks[request["file"]]
        if framework not in self._by_framework:
            self._by_framework[framework] = self._open(framework)
            self._suite_run.guard.note_originals()
        suite = self._by_framework[framework]
        return lambda console: self._run(suite, request, console)

    def list_objects_to_restore(self, request: dict[str, Any]) -> list[object] | None:
        """None if the test needs a fork."""
        file = request["file"]
        suite = self._by_framework[self._frameworks[file]]
        if not suite or not self._is_self_contained(file):
            return None
        return [self._importer, self._suite_run.guard, *getattr(suite, "changing_objects", [])]

    def _is_self_contained(self, file: str) -> bool:
        """Whether both the program and the test file are."""
        scope = self._importer.script.scope
        if scope and file not in self._self_contained_files:
            self._self_contained_files[file] = self._check_self_contained(file)
        return self._self_contained_files.get(file, False)

    def _check_self_contained(self, file: str) -> bool:
        files = self._files
        # These are run with a test file, whether or not it names them.
        has_others = any(name.endswith(("conftest.py", "__init__.py")) for name in files.files)
        if has_others or self._frameworks[file] == "doctest" or file not in files.trees:
            return False
        return Scope([files.module], self._importer.script.scope).is_self_contained(all_nodes(files.trees[file]))

    def _may_run_directly(self, file: str) -> bool:
        """Whether pytest's test would go the same way without the test files on disk."""
        files = self._files
        name = os.path.basename(file)[: -len(".py")]
        is_importable = files.absolute_path(file) in files.codes and name.isidentifier() and name not in sys.modules
        hides_library = files.unused_files or any(is_known_library(part) for each in files.files for part in each.split("/"))
        return self._frameworks[file] == "pytest" and self._is_self_contained(file) and is_importable and not hides_library

    def _run(self, suite: Suite | None, request: dict[str, Any], console: Console) -> Report:
        if suite is None:
            return Report(ModuleNotFoundError(NO_PYTEST.format(python=sys.executable)))
        file, find, run = request["file"], suite.find, suite.run
        if "id" in request and self._may_run_directly(file):
            run = getattr(suite, "run_directly")
        else:
            self._files.lay_out()
        # Self-contained code deletes nothing, and it runs in the host, where the hook for that could not be removed.
        self._suite_run.prepare(request.get("options", {}).get("detailed", False) and not self._is_self_contained(file))
        self._importer.install(console, self._wanted)
        sys.meta_path.insert(0, SuiteFinder(self._files, self._importer, file, self._is_library))
        if "id" not in request:
            return self._suite_run.list_tests(lambda: find(file), with_status=False)
        return self._suite_run.run_test(request["id"], lambda: run(file, request["id"]))

    def _open(self, framework: str) -> Suite | None:
        if framework == "doctest":
            from .suite_doctest import DoctestSuite

            return DoctestSuite(self._files)
        if framework == "unittest":
            from .suite_unittest import UnittestSuite

            if not self._files.codes:
                self.compiler.compile_all(None)
            return UnittestSuite(self._files)
        if not has_pytest():
            return None
        from .suite_pytest import HostedPytest, rewrite_asserts

        self.compiler.compile_all(rewrite_asserts)
        return HostedPytest(self._files)

    def _import_libraries(self) -> None:
        """Imports once what every run would import. A student's file cannot then pass for a framework."""
        files = self._files
        handed_in = {name for name in os.listdir(files.folder) if os.path.join(files.folder, name) not in files.unused_files}
        paths = [*handed_in, *files.files, files.wanted, "test", "tests"]
        own = {os.path.splitext(path.split("/")[0])[0] for path in paths}
        imported = {name for tree in files.trees.values() for name in imported_modules(tree)}
        for name in sorted(imported):
            if name.partition(".")[0] not in own - FRAMEWORKS:
                try:
                    __import__(name)
                except Exception:
                    pass  # It is not a module, or the test's own import will say what is wrong.
