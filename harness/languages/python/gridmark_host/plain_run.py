"""The plain run of a test, a call or an `eval`: an ordinary Python, in which `import` runs the whole of the program's file."""

from __future__ import annotations

import json
import os
import random
import site
import sys
from importlib.util import module_from_spec
from typing import TYPE_CHECKING, Any, Callable, Iterable

from . import forks, notebook, pictures, plain_driver, source
from .channel import Channel
from .importer import Importer
from .report import Report
from .script import Script
from .trace import places_in, traceback_frames, with_both_ends
from .values import TooLarge, to_json

if TYPE_CHECKING:
    from .suite_doctest import DoctestSuite
    from .suite_files import SuiteFiles
    from .suite_pytest import PlainPytest
    from .suite_unittest import UnittestSuite

MAX_CRASH_DETAIL_LENGTH = 2000


class _RealConsole:
    """The part of a `Console` that a call needs, on the real standard output."""

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self._real, self._nowhere = os.dup(1), os.open(os.devnull, os.O_WRONLY)

    def divert(self, into: bytearray | None) -> None:
        if sys.__stdout__ and not sys.__stdout__.closed:
            sys.__stdout__.flush()
        os.dup2(self._real if into is None else self._nowhere, 1)


class _WholeImporter(Importer):
    def prepare(self, wanted: Iterable[str]) -> Any:
        return None

    def load_main(self, console: Any, wanted: Iterable[str]) -> dict[str, Any]:
        name = next((each for each in self.names if each not in sys.modules), "submission")
        spec: Any = notebook.whole_spec(name, self.script.path)
        module = sys.modules[name] = module_from_spec(spec)
        console.divert(bytearray())
        spec.loader.exec_module(module)
        console.divert(None)
        return vars(module)


def _prepare(preparation: dict[str, Any]) -> None:
    """The first steps of every plain run. They do not depend on the program, so a fork server can take them once."""
    del sys.path[0]
    pictures.install()
    for folder in preparation["packages"]:
        site.addsitedir(folder)
    if "framework" in preparation:
        from .suite_framework import import_framework

        __import__(f"{__package__}.suite_run")
        import_framework(preparation["framework"], is_host=False)


def _receive_run(channel: Channel) -> tuple[dict[str, bytes], dict[str, Any], dict[str, Any]]:
    """The test files, the program's settings and the request."""
    tests: dict[str, bytes] = {}
    name, fields = channel.receive()
    while name == "test-file":
        tests[fields[0].decode()] = fields[1]
        name, fields = channel.receive()
    return tests, json.loads(fields[0]), json.loads(fields[1])


def _make_importer(path: str, module: str) -> Importer:
    importer = _WholeImporter(Script(path, source.parse(path)), [module], [])
    if isinstance(importer.script.tree, source.Notebook):
        notebook.import_as(module, path)
    notebook.allow_imports(importer.folder)
    importer.script.importer = importer
    return importer


def serve() -> None:
    _prepare(json.loads(sys.argv[2]))
    forks.serve_if_asked()
    channel = Channel()
    exit_process = os._exit  # Bound now, because the program may replace it.
    tests, settings, request = _receive_run(channel)
    path = os.path.abspath(os.path.basename(settings["main"]))
    root = path[: -len(settings["main"]) - 1]
    importer = _make_importer(path, settings["module"])
    console: Any = _RealConsole(request["maxBytes"])
    action: Callable[[Any], object]
    if request["driver"] == "tests":
        console.divert(bytearray())
        action = _plan_tests(importer, tests, settings, request["request"])
    else:
        action = plain_driver.Driver(importer.script).plan(request["request"])
    sys.path.insert(0, importer.folder)
    sys.argv = [os.path.basename(path), *request.get("options", {}).get("argv", [])]
    random.seed(request["seed"])
    ending = _run_to_ending(lambda: action(console), root, console.max_bytes)
    if drawn := pictures.report(console.max_bytes):
        ending["pictures"] = drawn
    console.divert(bytearray())
    channel.send("ending", **ending)
    exit_process(0)


def _plan_tests(importer: Importer, tests: dict[str, bytes], settings: dict[str, Any], request: dict[str, Any]) -> Callable[[Any], Report]:
    from .suite_files import SuiteFiles
    from .suite_framework import NO_PYTEST, choose_framework, has_pytest
    from .suite_run import SuiteRun

    files = SuiteFiles(tests, importer.script.path, settings)
    file, options = request["file"], request.get("options", {})
    framework = choose_framework(file, files)
    if framework == "pytest" and not has_pytest():
        return lambda console: Report(ModuleNotFoundError(NO_PYTEST.format(python=sys.executable)))
    suite = _open_suite(framework, files)
    suite_run = SuiteRun(files, importer)

    def run(console: Any) -> Report:
        files.lay_out()
        suite_run.prepare(options.get("detailed", False))
        sys.path[:0] = [os.path.dirname(files.absolute_path(file)), files.root]
        if "id" not in request:
            return suite_run.list_tests(lambda: suite.run(file, None), with_status=True)
        after_earlier = options.get("afterEarlierTests", False)
        return suite_run.run_test(request["id"], lambda: suite.run(file, request["id"], after_earlier))

    return run


def _open_suite(framework: str, files: SuiteFiles) -> DoctestSuite | UnittestSuite | PlainPytest:
    """Each framework is slow to import."""
    if framework == "doctest":
        from .suite_doctest import DoctestSuite

        return DoctestSuite(files)
    if framework == "unittest":
        from .suite_unittest import UnittestSuite

        return UnittestSuite(files)
    from .suite_pytest import PlainPytest

    return PlainPytest(files)


def _run_to_ending(action: Callable[[], object], root: str, max_bytes: int) -> dict[str, object]:
    fields: dict[str, object] = {}
    try:
        result = action()
        report = result if isinstance(result, Report) else Report(returned=to_json(result, max_bytes))
        fields = report.fields
        if report.error:
            raise report.error
    except TooLarge:
        return {"kind": "output-limit"}
    except BaseException as error:
        return {"kind": "crash", "detail": _with_causes(error), "trace": places_in(root, traceback_frames(error)), **fields}
    return {"kind": "finished", **fields}


def _with_causes(error: BaseException) -> str:
    text = f"{type(error).__name__}: {error}".strip(": \n")
    if error.__cause__ and str(error.__cause__) not in text:
        text += f" (caused by {type(error.__cause__).__name__}: {error.__cause__})"
    return with_both_ends(text, MAX_CRASH_DETAIL_LENGTH)
