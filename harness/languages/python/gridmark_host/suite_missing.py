"""Lets a test file load without `b` in `from lab import a, b`, or with a broken definition. Only the tests that use it fail."""

from __future__ import annotations

import ast
import re
import sys
from types import CodeType, ModuleType
from typing import Any, Iterable, NoReturn

GUARD = """
try:
    pass
except ImportError as _import_error:
    {bound} = __import__("sys").modules["{here}"].stand_in(_import_error, {module!r}, {name!r})
"""

DEFINITION_GUARD = """
try:
    pass
except Exception as _definition_error:
    {bound} = __import__("sys").modules["{here}"].broken_definition(_definition_error, {names!r})
"""
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)

# The stand-ins for the definitions that failed, by dotted name.
broken: dict[str, StandIn] = {}
# Every stand-in that was touched. A test that catches the resulting error must not pass by it.
used: list[StandIn] = []


class StandIn:
    """For a name that `module` lacks, or for one whose definition failed with `error`."""

    def __init__(self, module: str, name: str, error: Exception | None = None) -> None:
        self.__name__, self._module, self._error = name, module, error

    def __repr__(self) -> str:
        return self.__name__

    def __getattr__(self, attribute: str) -> NoReturn:
        if not attribute.startswith("_"):
            used.append(self)
        raise AttributeError(f"name '{self.__name__}' is not defined")

    def _fail(self, *args: object, **options: object) -> NoReturn:
        used.append(self)
        raise NameError(f"name '{self.__name__}' is not defined")

    __call__ = __getitem__ = __iter__ = __len__ = __mro_entries__ = _fail


def stand_in(error: ImportError, module: str, name: str) -> StandIn:
    if error.name != module:
        raise error
    return StandIn(module, name)


def broken_definition(error: Exception, names: list[str]) -> StandIn:
    """If the cause was a missing name, the definition is as good as that name."""
    cause = used[-1] if used and f"'{used[-1].__name__}'" in str(error) else StandIn("", names[0], error)
    broken.update(dict.fromkeys(names, cause))
    return cause


def allow_broken_definitions(block: ast.Module | ast.ClassDef, prefix: str = "") -> None:
    """Guards each definition and assignment. What a framework would run unasked, such as `setUp`, must not go missing."""
    for index, node in enumerate(block.body):
        if isinstance(node, ast.ClassDef):
            allow_broken_definitions(node, f"{prefix}{node.name}.")
        names = _names_defined(node)
        is_implicit = any(re.match(r"set_?up|tear_?down|pytest|load_tests|__", name, re.I) for name in names)
        decorators = "".join(map(ast.dump, getattr(node, "decorator_list", [])))
        if names and not is_implicit and "autouse" not in decorators:
            source = DEFINITION_GUARD.format(bound=" = ".join(names), here=__name__, names=[prefix + name for name in names])
            block.body[index] = _wrapped(node, source, node)


def _names_defined(node: ast.stmt) -> list[str]:
    if isinstance(node, DEFINITIONS):
        return [node.name]
    targets = node.targets if isinstance(node, ast.Assign) else []
    # pytest rewrites an assert into assignments to names such as `@py_assert1`.
    names = [each.id for each in targets if isinstance(each, ast.Name) and each.id.isidentifier()]
    return names if len(names) == len(targets) else []


def broken_test(test_id: str) -> StandIn | None:
    """The stand-in for a test whose own definition failed, or its class's, as with a bad list of parameters."""
    parts = test_id.partition("#")[0].split(".")
    names = (".".join(parts[: count + 1]) for count in range(len(parts)))
    return next((broken[name] for name in names if name in broken), None)


def allow_missing_names(block: ast.Module | ast.Try) -> None:
    """An import whose failure the test file recovers from, perhaps with another name, is left as it is."""
    body: list[ast.stmt] = []
    for node in block.body:
        if isinstance(node, ast.Try) and all(isinstance(each.body[-1], ast.Raise) for each in node.handlers):
            allow_missing_names(node)
        if isinstance(node, ast.ImportFrom) and _may_lack_names(node):
            body.extend(_guarded(node, alias) for alias in node.names)
        else:
            body.append(node)
    block.body = body


def _may_lack_names(node: ast.ImportFrom) -> bool:
    return node.level == 0 and node.module != "__future__" and node.names[0].name != "*"


def _guarded(node: ast.ImportFrom, alias: ast.alias) -> ast.stmt:
    source = GUARD.format(bound=alias.asname or alias.name, here=__name__, module=node.module, name=alias.name)
    return _wrapped(ast.copy_location(ast.ImportFrom(module=node.module, names=[alias], level=0), node), source, node)


def _wrapped(statement: ast.stmt, guard_source: str, place: ast.stmt) -> ast.stmt:
    guard: Any = ast.parse(guard_source).body[0]
    for part in ast.walk(guard):
        ast.copy_location(part, place)
    guard.body = [statement]
    return guard  # type: ignore


def note_uses(function: object, parameters: Iterable[object] = ()) -> None:
    """Some uses of a stand-in touch nothing, as in `assertIsNotNone(b)`, so the test's own code is read too."""
    while hasattr(function, "__wrapped__"):
        function = getattr(function, "__wrapped__")
    code, scope = getattr(function, "__code__", None), getattr(function, "__globals__", {})
    values = list(parameters)
    if isinstance(code, CodeType) and any(type(value) is StandIn for value in scope.values()):
        values += [scope.get(name) for name in sorted(_globals_in(code))]
    used.extend(value for value in values if type(value) is StandIn)


def _globals_in(code: CodeType) -> set[str]:
    import dis

    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    return names.union(*(_globals_in(each) for each in code.co_consts if isinstance(each, CodeType)))


def missing_name(error: BaseException | None, folder: str, main: str) -> dict[str, object] | None:
    """What the program lacks, judging by the stand-ins, or by an error that a line of the test itself raised."""
    if used and not used[0]._error:
        return _lacking(used[0].__name__, sys.modules.get(used[0]._module))
    if not isinstance(error, (NameError, ImportError, AttributeError)):
        return None
    text = str(error)
    found = re.match(r"name '(\w+)' is not defined", text)
    if found and isinstance(error, NameError):
        return _lacking(found[1], sys.modules.get(main))
    found = re.match(r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'", text) or re.match(
        r"<?module '(?P<module>[\w.]+)'.* (?:has no|does not have the) attribute '(?P<name>\w+)'", text
    )
    own = {name: each for name, each in list(sys.modules.items()) if _is_in(each, folder)}
    if found and found["module"] in own:
        return _lacking(found["name"], own[found["module"]])
    found = re.match(r"(?:type object )?'(\w+)' (?:object )?has no attribute '(\w+)'", text)
    if found and isinstance(error, AttributeError):
        for owner in (vars(module).get(found[1]) for module in own.values()):
            if isinstance(owner, type) and owner.__module__ in own:
                return {"name": found[2], "owner": found[1], "available": _public(dir(owner))}
    return None


def _is_in(module: ModuleType, folder: str) -> bool:
    """A library's lazy module would load all its parts if it were asked."""
    return type(module) is ModuleType and str(vars(module).get("__file__")).startswith(folder)


def _lacking(name: str, module: ModuleType | None) -> dict[str, object]:
    scope = vars(module) if module else {}
    own = (key for key, value in scope.items() if not isinstance(value, ModuleType))
    return {"name": name, "available": _public(own)}


def _public(names: Iterable[str]) -> list[str]:
    return [name for name in names if not name.startswith("_")]
