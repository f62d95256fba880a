"""Runs one test of a pytest file. The host configures pytest and opens its session; each run collects one function."""

from __future__ import annotations

import importlib
import os
import sys
from typing import Any, Iterator

from . import suite_missing
from .suite_assertion import Comparison, shown
from .suite_files import SuiteFiles
from .suite_outcome import Outcome, failure, not_found, numbered

# Imported by name, so that type checking needs no pytest.
pytest: Any = importlib.import_module("pytest")
_config: Any = importlib.import_module("_pytest.config")
_rewrite: Any = importlib.import_module("_pytest.assertion.rewrite")

# These report, debug, or keep things between runs. `assertion` is pytest's import hook, whose work is done ahead here.
UNUSED_PLUGINS = (
    "assertion cacheprovider debugging doctest faulthandler freeze_support junitxml pastebin setuponly setupplan "
    "stepwise terminal terminalprogress threadexception unraisableexception"
).split()


class PytestSuite:
    def __init__(self, files: SuiteFiles) -> None:
        self._files = files
        self._plugin = _Plugin(files)
        files.compile(_rewrite.rewrite_asserts)
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        # With these, no settings file or conftest.py is read from the student's folder, and no test is loaded yet.
        arguments = ["-c", os.devnull, f"--rootdir={files.folder}", "--noconftest", "--capture=no"]
        arguments += [word for name in UNUSED_PLUGINS for word in ("-p", f"no:{name}")]
        config = _config._prepareconfig(arguments, [self._plugin])
        vars(config.option).update(verbose=0, tbstyle="no", trace=False, usepdb=False)  # Those plugins' options.
        config._do_configure()
        self._session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=self._session)
        _rewrite.util._reprcompare = self._plugin.note_comparison

    def find(self, file: str) -> list[dict[str, str]]:
        items = self._collect(file, None)
        names = numbered(_function_of(item) + item.name[len(item.originalname) :] for item in items.values())
        return [{"id": test_id, "name": name} for test_id, name in zip(items, names)]

    def run(self, file: str, test_id: str) -> Outcome:
        item = self._collect(file, set(test_id.partition("#")[0].split("."))).get(test_id)
        if item is None:
            return not_found()
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        suite_missing.used.clear()
        suite_missing.note_uses(item.function, parameters.values())
        self._plugin.parameters = {name: shown(value) for name, value in parameters.items()}
        # Formatting a traceback takes longer than most tests.
        item.repr_failure = item._repr_failure_py = lambda *args, **options: ""
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        return self._plugin.outcome or Outcome("passed" if self._plugin.has_passed else "skipped")

    def _collect(self, file: str, names: set[str] | None) -> dict[str, Any]:
        """An id gives a parameter set by its position, since pytest's own id may hold the program's values."""
        self._plugin.names = names
        self._load_conftests(file)
        module = pytest.Module.from_parent(self._session, path=self._session.path / "tests" / file)
        self._session.config.hook.pytest_collectstart(collector=module)
        items = [item for item in _items_under(module) if self._is_ours(item)]
        found = dict(zip(numbered(map(_function_of, items)), items))
        self._session.config.hook.pytest_collection_modifyitems(
            session=self._session, config=self._session.config, items=items
        )
        return found

    def _load_conftests(self, file: str) -> None:
        folders = file.split("/")[:-1]
        for depth in range(len(folders) + 1):
            name = "/".join([*folders[:depth], "conftest.py"])
            if name in self._files.files:
                is_package = name.replace("conftest.py", "__init__.py") in self._files.files
                module_name = ".".join(["tests", *folders[:depth], "conftest"]) if is_package or folders else "conftest"
                module = sys.modules.get(module_name) or importlib.import_module(module_name)
                self._session.config.pluginmanager.register(module, module_name)

    def _is_ours(self, item: Any) -> bool:
        """`from lab import *` brings in the program's own tests."""
        owner = sys.modules.get((item.cls or item.function).__module__)
        return self._files.name_of(getattr(owner, "__file__", "")) is not None


def _items_under(collector: Any) -> Iterator[Any]:
    for node in collector.collect():
        yield from [node] if isinstance(node, pytest.Item) else _items_under(node)


def _function_of(item: Any) -> str:
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return ".".join([*classes, item.originalname])


class _Plugin:
    def __init__(self, files: SuiteFiles) -> None:
        self._files = files
        self._compared: Comparison | None = None
        self.names: set[str] | None = None
        self.parameters: dict[str, str] = {}
        self.outcome: Outcome | None = None
        self.has_passed = False

    def note_comparison(self, operator: str, left: object, right: object) -> None:
        self._compared = (shown(left), shown(right)) if operator in ("==", "is") else None

    @pytest.hookimpl(tryfirst=True)  # type: ignore
    def pytest_pycollect_makeitem(self, name: str) -> list[object] | None:
        return None if self.names is None or name in self.names else []

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)  # type: ignore
    def pytest_runtest_makereport(self, call: Any) -> Any:
        report = (yield).get_result()
        error = call.excinfo.value if call.excinfo else None
        if report.failed and (self.outcome is None or self.outcome.status == "skipped"):
            self.outcome = self._failure(error) if error else Outcome("failed", str(report.longrepr))
        elif hasattr(report, "wasxfail"):
            self.outcome = self.outcome or Outcome("skipped", "It is marked as an expected failure.")
        elif report.skipped:
            self.outcome = self.outcome or Outcome("skipped", str(error or ""))
        elif call.when == "call":
            self.has_passed = True

    def _failure(self, error: BaseException) -> Outcome:
        is_assertion = isinstance(error, (AssertionError, pytest.fail.Exception))
        compared = self._compared if isinstance(error, AssertionError) else None
        return failure(self._files, error, is_assertion, compared, self.parameters)
