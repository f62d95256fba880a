"""Looks at, and wraps, the functions of a student's file."""

from __future__ import annotations

import ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable


def describe(function: ast.FunctionDef) -> dict[str, object]:
    spread = [function.args.vararg] if function.args.vararg else []
    parameters = {argument.arg for argument in [*function.args.args, *spread]}
    used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    return {
        "name": function.name,
        "parameters": len(parameters),
        "required": len(function.args.args) - len(function.args.defaults),
        "usesParameters": parameters <= used,
    }


def watch(namespace: dict[str, Any], entry: str, watcher: Callable[..., object]) -> None:
    """Sends the outermost calls of a function, or of `Class.method`, through the watcher."""
    owner, _, name = entry.rpartition(".")
    function: Any = getattr(namespace.get(owner), name, None) if owner else namespace.get(name)
    if not callable(function) or hasattr(function, "watched"):
        return
    inside: list[bool] = []

    def watched(*args: object, **named: object) -> object:
        if inside:
            return function(*args, **named)
        inside.append(True)
        try:
            return watcher(function, list(args), named)
        finally:
            inside.clear()

    setattr(watched, "watched", True)
    if owner:
        setattr(namespace[owner], name, watched)
    else:
        namespace[name] = watched
