"""What a piece of a file reads and writes of the file's globals, as far as its syntax shows."""

from __future__ import annotations

import ast

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
MUTATORS = set("append extend insert remove pop popitem clear sort reverse update setdefault add discard appendleft".split())
# Attributes that show a prompt or an exit, as in `sys.stdin` and `os._exit`.
TELLING_ATTRIBUTES = {"stdin", "exit", "_exit", "mainloop"}


class Effects:
    """For `def add(x): items.append(x * RATE)`, `uses` has `items` and `RATE`, and `changes` has `items`."""

    def __init__(self, node: ast.AST) -> None:
        self.uses: set[str] = set()
        self.calls: set[str] = set()
        self.binds: set[str] = set()
        self.changes: set[str] = set()
        self._visit(node, set())

    @property
    def writes(self) -> set[str]:
        return self.binds | self.changes

    def _visit(self, node: ast.AST, local: set[str]) -> None:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            self.binds |= {node.name} - local
        if isinstance(node, ast.ClassDef):
            # A class's own names are not globals, but its methods do not see them.
            inner = local | {name for each in node.body if not isinstance(each, FUNCTIONS) for name in _stored(each)}
            for child in ast.iter_child_nodes(node):
                self._visit(child, local | {getattr(child, "name")} if isinstance(child, FUNCTIONS) and hasattr(child, "name") else inner)
            return
        if isinstance(node, FUNCTIONS):
            for default in [*node.args.defaults, *filter(None, node.args.kw_defaults)]:
                self._visit(default, local)
            local = local | _locals_of(node)
        elif isinstance(node, COMPREHENSIONS):
            local = local | {name for each in node.generators for name in _stored(each.target)}
        self._note(node, local)
        for child in ast.iter_child_nodes(node):
            self._visit(child, local)

    def _note(self, node: ast.AST, local: set[str]) -> None:
        if isinstance(node, ast.Name) and node.id not in local:
            (self.uses if isinstance(node.ctx, ast.Load) else self.binds).add(node.id)
        elif isinstance(node, ast.alias):
            self.binds |= {(node.asname or node.name).partition(".")[0]} - local
        elif isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
            self.changes |= _root(node) - local
        elif isinstance(node, ast.Attribute) and node.attr in TELLING_ATTRIBUTES:
            self.uses.add(node.attr)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            self.calls |= {node.func.id} - local
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in MUTATORS:
            self.changes |= _root(node.func) - local


def _root(node: ast.AST) -> set[str]:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _stored(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)}


def _locals_of(function: ast.AST) -> set[str]:
    names, declared = _stored(function), set()
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Global):
            declared |= set(node.names)
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)) and node is not function:
            names.add(node.name)
    return names - declared
