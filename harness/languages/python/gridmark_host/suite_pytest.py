"""Runs the tests of a pytest file: by `pytest.main` in a plain run, and from a session that is already open in a host."""

from __future__ import annotations

import contextlib
import importlib
import io
import os
import pathlib
import sys
import tempfile
import unittest
from types import FunctionType
from typing import Any, Iterator

from . import suite_missing
from .suite_assertion import Comparison, shown
from .suite_files import SuiteFiles
from .suite_outcome import Outcome, failure, numbered
from .suite_simple import call_test, find_simple_test, import_compiled
from .suite_tally import Tally, chosen
from .suite_unittest import SubTests

# Imported by name, so that type checking needs no pytest.
pytest: Any = importlib.import_module("pytest")
_config: Any = importlib.import_module("_pytest.config")
_rewrite: Any = importlib.import_module("_pytest.assertion.rewrite")
rewrite_asserts = _rewrite.rewrite_asserts

# These report, debug, or keep things between runs. `assertion` is pytest's import hook, whose work is done ahead here.
UNUSED_PLUGINS = (
    "assertion cacheprovider debugging doctest faulthandler freeze_support junitxml pastebin setuponly setupplan "
    "stepwise terminal terminalprogress threadexception unraisableexception"
).split()
SETTINGS_FILES = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
# Nobody reads the header or the summary, and a plugin may import a whole library to write its part.
PLAIN_ARGUMENTS = ["-o", "addopts=", "--tb=no", "--no-header", "--no-summary", "-p", "no:cacheprovider", "-p", "no:randomly"]
# With these, no settings file or conftest.py is read from the student's folder, and no test is loaded yet.
HOSTED_ARGUMENTS = ["-c", os.devnull, "--noconftest", "--capture=no", *(f"-pno:{name}" for name in UNUSED_PLUGINS)]
NO_PLUGINS = "PYTEST_DISABLE_PLUGIN_AUTOLOAD"
SAMPLE_TESTS = "def test_passes():\n    assert [1] == [1]\n\ndef test_fails():\n    assert abs(1) == 2\n"

_spare_sessions: list[Any] = []


def prepare_host() -> None:
    """For a fork server: the slow part of starting pytest, which needs no test."""
    session = _open_session()
    # A server may keep no file open. A handler with no stream opens its file again when it needs it.
    handler = session.config.pluginmanager.get_plugin("logging-plugin").log_file_handler
    handler.stream.close()
    handler.stream = None
    _spare_sessions.append(session)


def prepare_plain_runs() -> None:
    """For a fork server. pytest's first run in a process imports much that later ones find done. No plugin is loaded."""
    path = sys.path[:]
    os.environ[NO_PLUGINS] = "1"
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        sample = pathlib.Path(folder, "test_sample.py")
        sample.write_text(SAMPLE_TESTS)
        pytest.main([str(sample), "-c", os.devnull, f"--rootdir={folder}", *PLAIN_ARGUMENTS])
    del os.environ[NO_PLUGINS]
    sys.modules.pop(sample.stem, None)
    sys.path[:] = path


def _open_session() -> Any:
    os.environ[NO_PLUGINS] = "1"
    config = _config._prepareconfig([*HOSTED_ARGUMENTS, f"--rootdir={os.getcwd()}"])
    vars(config.option).update(verbose=0, tbstyle="no", trace=False, usepdb=False)  # Options of `UNUSED_PLUGINS`.
    config._do_configure()
    session = pytest.Session.from_config(config)
    config.hook.pytest_sessionstart(session=session)
    return session


class PlainPytest:
    """pytest as a user starts it, with the installed plugins and the settings in tests/, but none of the student's."""

    def __init__(self, files: SuiteFiles) -> None:
        self._files = files

    def run(self, file: str, test_id: str | None, after_earlier: bool = False) -> dict[str, Tally]:
        files = self._files
        recorder = _PlainRecorder(files, test_id, after_earlier)
        settings = next((files.absolute_path(name) for name in SETTINGS_FILES if name in files.files), os.devnull)
        folders = [f"--rootdir={files.folder}", f"--confcutdir={files.root}"]
        arguments = [files.absolute_path(file), "-c", settings, *folders, *PLAIN_ARGUMENTS]
        # pytest would rewrite the plugins' own asserts for their messages, in every run, since it cannot cache them here.
        setattr(_config.Config, "_mark_plugins_for_rewrite", lambda *args: None)
        with contextlib.redirect_stderr(io.StringIO()) as complaint:
            status = pytest.main(arguments, [recorder])
        if recorder.collection_error:
            raise recorder.collection_error
        if status == pytest.ExitCode.USAGE_ERROR:
            raise RuntimeError(complaint.getvalue().strip())
        return recorder.running


class HostedPytest:
    """The host configures pytest and opens its session. Each run collects one function."""

    def __init__(self, files: SuiteFiles) -> None:
        self._files = files
        self._recorder = _Recorder(files)
        self._session = _spare_sessions.pop() if _spare_sessions else _open_session()
        self._session.path = self._session.config._rootpath = pathlib.Path(files.folder)
        self._session.config.pluginmanager.register(self._recorder)
        # A test that runs in the host itself changes these. See checkpoint.py.
        self.changing_objects = [self._recorder, self._session, self._session._fixturemanager, self._session._setupstate]
        _rewrite.util._reprcompare = self._recorder.pytest_assertrepr_compare

    def find(self, file: str) -> dict[str, Tally]:
        return {test_id: self._recorder.tallies[item] for test_id, item in self._collect(file, None).items()}

    def run(self, file: str, test_id: str) -> dict[str, Tally]:
        item = self._collect(file, set(test_id.partition("#")[0].split("."))).get(test_id)
        if item is None:
            return {}
        suite_missing.used.clear()
        suite_missing.note_uses(item.function, _parameters_given(item).values())
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        return {test_id: self._recorder.tallies[item]}

    def run_directly(self, file: str, test_id: str) -> dict[str, Tally]:
        """For a self-contained program and test file, with no test on disk yet. A test that is not simple goes to pytest."""
        path = self._files.absolute_path(file)
        module = import_compiled(path, self._files.codes[path])
        test = module and find_simple_test(module, test_id)
        if test:
            return {test_id: self._recorder.call(test_id, test)}
        self._files.lay_out()
        return self.run(file, test_id)

    def _collect(self, file: str, names: set[str] | None) -> dict[str, Any]:
        self._recorder.names = names
        self._load_conftests(file)
        module = pytest.Module.from_parent(self._session, path=self._session.path / "tests" / file)
        self._session.config.hook.pytest_collectstart(collector=module)
        found = self._recorder.add_tests(list(_items_under(module)))
        self._session.config.hook.pytest_collection_modifyitems(
            session=self._session, config=self._session.config, items=list(found.values())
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


def _items_under(collector: Any) -> Iterator[Any]:
    for node in collector.collect():
        yield from [node] if isinstance(node, pytest.Item) else _items_under(node)


def _function_name(item: Any) -> str:
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return ".".join([*classes, item.originalname])


def _parameters_given(item: Any) -> dict[str, object]:
    return dict(item.callspec.params) if hasattr(item, "callspec") else {}


class _Recorder:
    """A plugin that keeps a tally for each test."""

    def __init__(self, files: SuiteFiles) -> None:
        self._files = files
        self._compared: Comparison | None = None
        self._parameters: dict[str, str] = {}
        self.names: set[str] | None = None
        self.tallies: dict[Any, Tally] = {}

    def add_tests(self, collected: list[Any]) -> dict[str, Any]:
        """An id gives a parameter set by its position, since pytest's own id may hold the program's values."""
        items = [item for item in collected if isinstance(item, pytest.Function) and self._is_ours(item)]
        names = numbered(_function_name(item) + item.name[len(item.originalname) :] for item in items)
        for item, name in zip(items, names):
            self.tallies[item] = tally = Tally(name, item.function, item.cls)
            # Formatting a traceback takes longer than most tests.
            item.repr_failure = item._repr_failure_py = lambda *args, **options: ""
            if hasattr(item, "addSkip"):  # Left to itself, pytest ends a unittest test at its first skipped subtest.
                subtests = SubTests(self._files, tally)
                item.addSubTest, item.addSkip = subtests.add, subtests.skip
        return dict(zip(numbered(map(_function_name, items)), items))

    def call(self, name: str, test: FunctionType) -> Tally:
        """Runs a test that `find_simple_test` gave."""
        tally = Tally(name, test, None)
        self._compared, self._parameters = None, {}
        suite_missing.used.clear()
        suite_missing.note_uses(test)
        tally.start()
        try:
            call_test(test)
            tally.has_passed = True
        except (pytest.skip.Exception, unittest.SkipTest) as error:
            tally.skip(str(error))
        except BaseException as error:
            tally.fail(self._failure(error))
        tally.stop()
        return tally

    def _is_ours(self, item: Any) -> bool:
        """`from lab import *` brings in the program's own tests."""
        owner = sys.modules.get((item.cls or item.function).__module__)
        return not self._files.is_students(str(getattr(owner, "__file__", "")))

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self._compared = (shown(left), shown(right)) if op in ("==", "is") else None

    @pytest.hookimpl(tryfirst=True)  # type: ignore
    def pytest_pycollect_makeitem(self, name: str) -> list[object] | None:
        return None if self.names is None or name in self.names else []

    @pytest.hookimpl(tryfirst=True)  # type: ignore
    def pytest_runtest_protocol(self, item: Any) -> None:
        self._compared = None
        self._parameters = {name: shown(value) for name, value in _parameters_given(item).items()}
        self.tallies[item].start()

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)  # type: ignore
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Any:
        report = (yield).get_result()
        tally = self.tallies[item]
        error = call.excinfo.value if call.excinfo else None
        if report.failed:
            tally.fail(self._failure(error) if error else Outcome("failed", str(report.longrepr)))
        elif hasattr(report, "wasxfail"):
            tally.skip("It is marked as an expected failure.")
        elif report.skipped:
            tally.skip(str(error or ""))
        elif call.when == "call":
            tally.has_passed = True
        tally.stop()

    def _failure(self, error: BaseException) -> Outcome:
        is_assertion = isinstance(error, (AssertionError, pytest.fail.Exception))
        compared = self._compared if isinstance(error, AssertionError) else None
        return failure(self._files, error, is_assertion, compared, self._parameters)


class _PlainRecorder(_Recorder):
    def __init__(self, files: SuiteFiles, test_id: str | None, after_earlier: bool) -> None:
        super().__init__(files)
        self._test_id, self._after_earlier = test_id, after_earlier
        self.collection_error: BaseException | None = None
        self.running: dict[str, Tally] = {}

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)  # type: ignore
    def pytest_collection_modifyitems(self, items: list[Any]) -> Any:
        found = self.add_tests(items)
        yield
        ids = {item: test_id for test_id, item in found.items()}
        in_order = [ids[item] for item in items if item in ids]
        self.running = {each: self.tallies[found[each]] for each in chosen(in_order, self._test_id, self._after_earlier)}
        items[:] = [found[each] for each in self.running]

    def pytest_exception_interact(self, call: Any) -> None:
        if call.when == "collect":
            self.collection_error = self.collection_error or call.excinfo.value
