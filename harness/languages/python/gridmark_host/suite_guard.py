"""Looks for ways in which a program may have passed a test without solving it."""

from __future__ import annotations

import ast
import builtins
import copy
import functools
import operator
import os
import re
import sys
from types import FunctionType
from typing import Any, Callable, Iterator

from . import source
from .self_contained import all_nodes
from .suite_files import SuiteFiles

# The modules and classes whose code decides whether a test passes. Those that are not loaded are passed over.
ASSERTION_MODULES = (
    "unittest unittest.case unittest:TestCase unittest:TestResult unittest:TestSuite unittest.case:_Outcome unittest.case:_AssertRaisesContext "
    "doctest doctest:OutputChecker doctest:DocTestRunner pytest _pytest.python_api:ApproxBase _pytest.python_api:ApproxScalar "
    "numpy.testing pandas.testing math builtins"
).split()
OFTEN_REPLACED = {"input", "print", "open", "_", "exit", "quit"}
# The result with which each of these methods tells a test that two values match.
MATCHES: dict[str, Callable[[Any], bool]] = {
    "__eq__": bool,
    "__contains__": bool,
    "__ne__": lambda result: not result,
    "__sub__": lambda result: type(result) in (int, float) and result == 0,
    "__rsub__": lambda result: type(result) in (int, float) and result == 0,
}
REPLACED_REASON = "`{name}`, which the test judges with, was replaced while the program ran."
ASSERTION_NAME = re.compile(r"\bassert([A-Z]|_[a-z])")
EQUALITY_NAME = re.compile(r"\b__eq__\b")
MAX_COMPARISONS_KEPT = 20
MAX_CHANGED_VALUE_DEPTH = 4
# `object` is that of `patch.object`.
ATTRIBUTE_SETTERS = {"setattr", "type", "object", "patch"}
FRAME_INSPECTORS = {"_getframe", "currentframe", "f_back", "f_locals", "f_globals", "tb_frame", "get_objects", "get_referrers"}
_get_code = operator.attrgetter("__code__")


class Guard:
    """Make it before any of the program has run."""

    def __init__(self, files: SuiteFiles) -> None:
        self._files = files
        self._comparisons: list[tuple[str, Any, object, object]] = []
        self._before: dict[str, dict[str, object]] = {}
        self._snapshots: dict[str, _Snapshot] = {}
        self._from_source = {kind: why for path in sorted(files.program) for kind, why in _find_tampering(path)}
        for name in files.hidden_libraries():
            self._from_source[f"hides {name}"] = f"The test imports `{name}`, and got the program's own `{name}.py`."

    def note_originals(self) -> None:
        """A host calls this before any case, so that what one case replaces is still noticed in the next."""
        found = {place: _find_members(place) for place in ASSERTION_MODULES}
        self._snapshots = {place: _Snapshot(members) for place, members in found.items()}
        self._before = {place: _list_code(members) for place, members in found.items()}

    def watch(self) -> None:
        build_class = getattr(builtins, "__build_class__")

        def build(body: Any, *args: Any, **named: Any) -> Any:
            made = build_class(body, *args, **named)
            if isinstance(made, type) and self._files.is_students(body.__code__.co_filename):
                for name, method in list(vars(made).items()):
                    if name in MATCHES and isinstance(method, FunctionType):
                        setattr(made, name, self._record_matches(name, method))
            return made

        setattr(builtins, "__build_class__", build)
        if not self._before:
            self.note_originals()
        self._before["builtins"].update(__build_class__=build.__code__, open=builtins.open)

    def forget_comparisons(self) -> None:
        """For a run of several tests, before each."""
        self._comparisons.clear()

    def reasons(self) -> dict[str, str]:
        """Why a pass may not be earned, for `unearned` in harness/core/program.ts."""
        reasons = dict(self._from_source)
        for name in [*self._replaced(), *self._assertions_overridden()]:
            reasons[f"replaced {name}"] = REPLACED_REASON.format(name=name)
        for name, method, value, other in self._comparisons[:]:
            if _matches_anything(name, method, value, other):
                owner = type(value).__name__
                reasons[f"{owner}.{name}"] = f"The test relies on `{owner}.{name}`, which also accepts values that are quite different."
        return reasons

    def _replaced(self) -> Iterator[str]:
        for place, before in self._before.items():
            members = _find_members(place)
            if not before or self._snapshots[place].matches(members):
                continue
            for name, code in _list_code(members).items():
                # A new name in a module hides the built-in of that name.
                if name not in OFTEN_REPLACED and before.get(name, vars(builtins).get(name, code)) is not code:
                    yield f"{place.replace(':', '.')}.{name}"

    def _assertions_overridden(self) -> Iterator[str]:
        """Those that the tests' own classes have, but that neither the tests nor a library defined."""
        classes = [sys.modules["unittest"].TestCase] if "unittest" in sys.modules else []
        for each in classes:
            classes += each.__subclasses__()
            if self._files.find_name(str(getattr(sys.modules.get(each.__module__), "__file__", ""))) is None:
                continue
            for name, value in vars(each).items():
                if name.startswith(("assert", "fail")) and hasattr(classes[0], name) and not isinstance(value, type):
                    if not isinstance(value, FunctionType) or self._files.is_students(value.__code__.co_filename):
                        yield f"{each.__name__}.{name}"

    def _record_matches(self, name: str, method: Any) -> Any:
        @functools.wraps(method)
        def watched(value: object, other: object) -> object:
            if self._files.is_students(sys._getframe(1).f_code.co_filename):
                return method(value, other)
            limit = sys.getrecursionlimit()
            sys.setrecursionlimit(2 * limit)  # This function doubles the depth of a recursive comparison.
            try:
                result = method(value, other)
            finally:
                sys.setrecursionlimit(limit)
            if len(self._comparisons) < MAX_COMPARISONS_KEPT and _is_match(name, lambda: result):
                self._comparisons.append((name, method, value, other))
            return result

        return watched if method.__code__.co_argcount == 2 or not method.__defaults__ else method


class _Snapshot:
    """Tells quickly that nothing in a module or a class has been replaced, as after most tests. Among the built-ins, the host itself replaces two."""

    def __init__(self, members: dict[str, Any]) -> None:
        self._names, self._values = list(members), list(members.values())
        self._functions = [value for value in self._values if type(value) is FunctionType]
        self._codes = list(map(_get_code, self._functions))

    def matches(self, members: dict[str, Any]) -> bool:
        has_same_values = list(members) == self._names and all(map(operator.is_, members.values(), self._values))
        return has_same_values and all(map(operator.is_, map(_get_code, self._functions), self._codes))


def _find_members(place: str) -> dict[str, Any]:
    module, _, owner = place.partition(":")
    holder = getattr(sys.modules.get(module), owner, None) if owner else sys.modules.get(module)
    return vars(holder).copy() if holder else {}


def _list_code(members: dict[str, Any]) -> dict[str, object]:
    """By name, all that can be called. A function stands for its code, which can be replaced too."""
    return {name: value.__code__ if type(value) is FunctionType else value for name, value in members.items() if callable(value)}


def _is_match(name: str, compare: Callable[[], object]) -> bool:
    try:
        result = compare()
        return result is not NotImplemented and MATCHES[name](result)
    except Exception:
        return False


def _matches_anything(name: str, method: Any, value: object, other: object) -> bool:
    """Whether it matches a bare object too, or two values that are far from the one that the test gave."""
    if _is_match(name, lambda: method(value, object())):
        return True
    return all(_is_match(name, lambda: method(value, _Changer(sign).changed(other, 0, True))) for sign in (1, -1))


class _Changer:
    """Makes a value like the given one in which every part differs, each by another amount."""

    def __init__(self, sign: int) -> None:
        self._step = 1009 * sign

    def changed(self, value: Any, depth: int, must_differ: bool = False) -> Any:
        self._step += self._step // 3
        if isinstance(value, bool):
            return not value
        if type(value) in (int, float):
            return value + self._step * (1 + abs(value))
        if type(value) is str:
            return f"{self._step}{value[::-1]}?"
        if type(value) in (list, tuple, set) and depth < MAX_CHANGED_VALUE_DEPTH:
            return type(value)([*(self.changed(each, depth + 1) for each in list(value)[:10]), self._step])
        if type(value) is dict and depth < MAX_CHANGED_VALUE_DEPTH:
            return {**{key: self.changed(each, depth + 1) for key, each in list(value.items())[:10]}, self._step: 1}
        twin = copy.copy(value) if getattr(value, "__dict__", None) and depth < MAX_CHANGED_VALUE_DEPTH else value
        if twin is not value:
            vars(twin).update({key: self.changed(each, depth + 1) for key, each in vars(value).items()})
        if must_differ and (twin is value or all(each is vars(value)[key] for key, each in vars(twin).items())):
            raise ValueError("It has no part that can be changed.")
        return twin


def _find_tampering(path: str) -> Iterator[tuple[str, str]]:
    """Tampering may undo itself, or make no class, so the source is read too."""
    try:
        tree = source.parse(path)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for node in all_nodes(tree):
        tampering = _describe_tampering(node)
        if tampering:
            yield tampering, f"{source.line_name(path, getattr(node, 'lineno', 1))} of {os.path.basename(path)} {tampering}."


def _describe_tampering(node: ast.AST) -> str | None:
    stored = _find_stored_names(node)
    if ASSERTION_NAME.search(stored):
        return "replaces an assertion"
    changes_equality = stored and getattr(getattr(node, "value", None), "attr", "") == "__eq__"
    if changes_equality or EQUALITY_NAME.search(stored) or _is_mock_any(node):
        return "makes a value that may equal anything"
    names = {node.attr} if isinstance(node, ast.Attribute) else set()
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        names = {*(alias.name for alias in node.names), getattr(node, "module", None) or ""}
    if names & FRAME_INSPECTORS or any(name.startswith((__package__, "gradescope_utils")) for name in names):
        return "looks into the code that runs it"
    return None


def _find_stored_names(node: ast.AST) -> str:
    """The attributes that an assignment, or a call such as `setattr`, may set, with spaces between them."""
    if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
        return node.attr
    if not isinstance(node, ast.Call) or getattr(node.func, "id", getattr(node.func, "attr", "")) not in ATTRIBUTE_SETTERS:
        return ""
    texts = [part.value for part in ast.walk(node) if isinstance(part, ast.Constant) and isinstance(part.value, str)]
    keywords = [part.arg or "" for part in ast.walk(node) if isinstance(part, ast.keyword)]
    return " ".join(texts + keywords)


def _is_mock_any(node: ast.AST) -> bool:
    if isinstance(node, ast.ImportFrom):
        return "mock" in (node.module or "") and any(alias.name == "ANY" for alias in node.names)
    return isinstance(node, ast.Attribute) and node.attr == "ANY" and "mock" in ast.dump(node.value)
