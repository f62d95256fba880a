"""Tells whether code can change nothing but its own variables, so that its cases need no fork to keep them apart.

This guards against accidents. A program that got past it on purpose could only disturb its own later cases.
"""

from __future__ import annotations

import ast
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterable

# Nothing that these offer keeps any state, but for the generator of `random`, which every case seeds.
STATELESS_MODULES = set(
    "__future__ abc bisect cmath collections collections.abc copy dataclasses datetime enum fractions functools heapq "
    "itertools json math operator pprint random re statistics string textwrap typing "
    "gradescope_utils.autograder_utils.decorators".split()
)
STATELESS_PARTS = {
    "sys": {"argv", "exit", "float_info", "maxsize", "stderr", "stdin", "stdout"},
    "time": {"perf_counter", "sleep", "time"},
    "pytest": {"approx", "fail", "fixture", "mark", "param", "raises", "skip"},
    "unittest": {"TestCase", "expectedFailure", "main", "skip", "skipIf", "skipUnless"},
}
# Code that uses only these may set attributes on any object: it has no reason to pass their classes around.
LIBRARIES_SAFE_WITH_SETTERS = {"__future__", "gradescope_utils.autograder_utils.decorators", *STATELESS_PARTS}
UNSAFE_NAMES = set("__builtins__ __del__ __import__ breakpoint compile delattr eval exec help license open setattr vars".split())
UNSAFE_ATTRIBUTES = {"register", "usefixtures"}
SAFE_SPECIAL_ATTRIBUTES = {"__class__", "__doc__", "__eq__", "__init__", "__name__", "__repr__", "__str__"}
# pytest's own, which replace streams, patch modules or make folders.
UNSAFE_FIXTURES = set("cache capfd capfdbinary caplog capsys capsysbinary monkeypatch pytestconfig recwarn request".split())
UNSAFE_FIXTURES |= {"tmp_path", "tmp_path_factory", "tmpdir", "tmpdir_factory"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
BLOCKS_WITH_CLEAN_UP = {ast.Try, getattr(ast, "TryStar", ast.Try), ast.With}


def all_nodes(tree: ast.AST) -> list[ast.AST]:
    """What `ast.walk` gives, in a third of the time."""
    nodes = [tree]
    for node in nodes:
        for value in node.__dict__.values():
            if type(value) is list:
                nodes += [each for each in value if isinstance(each, ast.AST)]
            elif isinstance(value, ast.AST):
                nodes.append(value)
    return nodes


def is_known_library(file_name: str) -> bool:
    """Whether a file or folder has the name of a library that self-contained code may import."""
    name = file_name.partition(".")[0]
    return name in STATELESS_MODULES or name in STATELESS_PARTS


class Scope:
    """The libraries that some code has imported. `own_modules` are those of the program that it may import."""

    def __init__(self, own_modules: Iterable[str] = (), outer: Scope | None = None) -> None:
        self._own_modules = set(own_modules)
        self._own_aliases: set[str] = set()
        # By the name that the code uses: a library, or "" for something that was taken from one.
        self._imported: dict[str, str] = dict(outer._imported) if outer else {}
        self._libraries: set[str] = set(outer._libraries) if outer else set()
        self._sets_unknown_objects: bool = outer._sets_unknown_objects if outer else False

    def is_self_contained(self, nodes: list[ast.AST]) -> bool:
        """`nodes` are all those of a tree."""
        imports = [node for node in nodes if isinstance(node, (ast.Import, ast.ImportFrom))]
        if not all(self._add_import(node, alias) for node in imports for alias in node.names):
            return False
        kinds = set(map(type, nodes))
        # The `finally` of an unfinished generator would run after its case had ended.
        if kinds & {ast.Yield, ast.YieldFrom} and kinds & BLOCKS_WITH_CLEAN_UP:
            return False
        # After `Tally = Counter` or `from fractions import *`, nothing in `Tally.total = 0` shows whose class that is.
        self._sets_unknown_objects |= _sets_unknown_objects(nodes)
        if self._sets_unknown_objects and self._libraries - LIBRARIES_SAFE_WITH_SETTERS:
            return False
        before_dots = {id(node.value) for node in nodes if type(node) is ast.Attribute}
        for node in nodes:
            if type(node) is ast.Name:
                # A library that is passed around could be changed under another name.
                is_passed_library = self._imported.get(node.id) and id(node) not in before_dots
                is_safe = node.id not in UNSAFE_NAMES and not is_passed_library
            elif type(node) is ast.Attribute:
                is_safe = self._is_safe_attribute(node)
            else:
                is_safe = not isinstance(node, FUNCTIONS) or _is_safe_function(node)
            if not is_safe:
                return False
        return True

    def _add_import(self, node: ast.Import | ast.ImportFrom, alias: ast.alias) -> bool:
        """False if what it imports may keep state."""
        is_whole = isinstance(node, ast.Import)
        module = alias.name if isinstance(node, ast.Import) else "." * node.level + (node.module or "")
        if module in self._own_modules:
            if is_whole:
                self._own_aliases.add(alias.asname or module)
            elif alias.asname and alias.name in self._imported:
                self._imported[alias.asname] = self._imported[alias.name]
            return True
        if module == "random" and module not in sys.modules:
            return False  # It would stay, and only the later cases would seed it.
        is_safe_part = module in STATELESS_PARTS and (is_whole or alias.name in STATELESS_PARTS[module])
        if module not in STATELESS_MODULES and not is_safe_part:
            return False
        self._libraries.add(module)
        self._imported[alias.asname or alias.name.partition(".")[0]] = module if is_whole else ""
        return True

    def _is_safe_attribute(self, node: ast.Attribute) -> bool:
        name = node.attr
        is_special = name.startswith("__") and name.endswith("__")
        if name in UNSAFE_ATTRIBUTES or (is_special and name not in SAFE_SPECIAL_ATTRIBUTES):
            return False
        owner = getattr(node.value, "id", "")
        if owner in self._own_aliases and name in self._imported:
            return False  # As in `lab.random`.
        library = self._imported.get(owner)
        if library and (name.startswith("_") or name not in STATELESS_PARTS.get(library, {name})):
            return False
        return isinstance(node.ctx, ast.Load) or _first_name(node) not in self._imported


def _sets_unknown_objects(nodes: list[ast.AST]) -> bool:
    """Whether an attribute is set or deleted on anything but `self` or one of the code's own classes."""
    own = {"self", *(node.name for node in nodes if type(node) is ast.ClassDef)}
    targets = (node.value for node in nodes if type(node) is ast.Attribute and not isinstance(node.ctx, ast.Load))
    return any(getattr(target, "id", "") not in own for target in targets)


def _first_name(node: ast.expr) -> str:
    """For `a.b.c`, it is `a`."""
    while isinstance(node, ast.Attribute):
        node = node.value
    return getattr(node, "id", "")


def _is_safe_function(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    """A finalizer, or the end of a coroutine, could run after its case had ended."""
    if isinstance(function, ast.AsyncFunctionDef) or function.name == "__del__":
        return False
    is_for_pytest = function.name.startswith("test") or bool(function.decorator_list)
    parameters = {each.arg for each in [*function.args.args, *function.args.kwonlyargs]}
    return not (is_for_pytest and parameters & UNSAFE_FIXTURES)
