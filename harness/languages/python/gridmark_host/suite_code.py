"""Compiles the instructor's test files. That is slow, so the grader passes one host's work on to the others."""

from __future__ import annotations

import _imp
import ast
import marshal
from binascii import b2a_base64
from types import CodeType
from typing import Callable, Optional

from .self_contained import all_nodes
from .suite_files import SuiteFiles
from .suite_missing import allow_broken_definitions, allow_missing_names

Rewrite = Optional[Callable[[ast.Module, bytes, str], None]]


class SuiteCompiler:
    """`given` is what `export` gave in another host, by file name."""

    def __init__(self, files: SuiteFiles, given: dict[str, bytes]) -> None:
        self._files, self._given = files, given
        self._is_rewritten = False

    def compile_all(self, rewrite: Rewrite) -> None:
        files = self._files
        self._is_rewritten = rewrite is not None
        for name in files.trees.keys() - files.withheld:
            if code := self._find_given(name) or self._compile(name, rewrite):
                files.codes[files.absolute_path(name)] = code

    def export(self) -> dict[str, str]:
        """In base64, for the files that were not given. Nothing in it tells of this submission, not even its folder."""
        files, exported = self._files, {}
        for name in files.trees.keys() - files.with_own_paths - self._given.keys():
            # A set that has been through `marshal` may list its items, and so a test's parameters, in another order.
            has_set = any(type(node) is ast.Set for node in all_nodes(files.trees[name]))
            if not has_set and (code := files.codes.get(files.absolute_path(name))):
                copy = _renamed(marshal.loads(marshal.dumps(code)), name)
                exported[name] = b2a_base64(marshal.dumps((self._is_rewritten, copy)), newline=False).decode()
        return exported

    def _find_given(self, name: str) -> CodeType | None:
        is_rewritten, code = marshal.loads(self._given[name]) if name in self._given else (None, None)
        return _renamed(code, self._files.absolute_path(name)) if is_rewritten is self._is_rewritten else None

    def _compile(self, name: str, rewrite: Rewrite) -> CodeType | None:
        data, path = self._files.files[name], self._files.absolute_path(name)
        tree = ast.parse(data, path)
        if rewrite:
            rewrite(tree, data, path)
        allow_missing_names(tree)
        allow_broken_definitions(tree)
        try:
            code: CodeType = compile(tree, path, "exec", dont_inherit=True)
        except SyntaxError:
            return None  # Importing the file reports this.
        return code


def _renamed(code: CodeType, path: str) -> CodeType:
    """As `import` does with a cached file that has moved."""
    getattr(_imp, "_fix_co_filename")(code, path)
    return code
