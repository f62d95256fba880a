"""Imports and calls a test for which pytest would do no more than that. Its collecting and reporting take far longer."""

from __future__ import annotations

import inspect
import os
import re
import sys
from types import CodeType, FunctionType, ModuleType

# Names in a module that pytest acts on unasked.
IMPLICIT_NAME = re.compile(r"set_?up|tear_?down|pytest.|__test__", re.I)
# How much more of the stack pytest uses before a test starts. A recursion that overflows there must do so here.
PYTEST_FRAMES = 19
NOT_SIMPLY_CALLED = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def import_compiled(path: str, code: CodeType) -> ModuleType | None:
    """Imports a test file under the name that pytest gives it. It need not be on disk. None if that fails."""
    name = os.path.basename(path)[: -len(".py")]
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    try:
        exec(code, vars(module))
    except BaseException:
        del sys.modules[name]
        return None
    return module


def find_simple_test(module: ModuleType, name: str) -> FunctionType | None:
    """The module's own function of that name, if it has no parameter or mark, and the module no set-up or fixture."""
    names = vars(module)
    test = names.get(name)
    if type(test) is not FunctionType or vars(test) or test.__globals__ is not names:
        return None
    code = test.__code__
    if code.co_argcount or code.co_kwonlyargcount or code.co_flags & NOT_SIMPLY_CALLED:
        return None
    return None if any(map(IMPLICIT_NAME.match, names)) or any(map(_is_fixture, names.values())) else test


def call_test(test: FunctionType) -> None:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit - PYTEST_FRAMES)
    try:
        test()
    finally:
        sys.setrecursionlimit(limit)


def _is_fixture(value: object) -> bool:
    """A marked function, or from pytest 8.4 an object."""
    if type(value) is FunctionType:
        return "_pytestfixturefunction" in vars(value)
    return type(value).__module__ == "_pytest.fixtures"
