"""What `import` finds during a test: the instructor's modules first, and then the student's."""

from __future__ import annotations

import ast
import builtins
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, FrameType, ModuleType
from typing import Iterable, Sequence

from .importer import Importer
from .notebook import whole_spec
from .self_contained import all_nodes
from .suite_files import SuiteFiles


class _Compiled(SourceFileLoader):
    code: CodeType

    def get_code(self, fullname: str) -> CodeType:
        return self.code


class SuiteFinder:
    """Goes ahead of the importer that leaves out a student's own tests and prompts."""

    def __init__(self, files: SuiteFiles, importer: Importer, test_file: str, is_library: bool) -> None:
        self._files, self._importer, self._is_library = files, importer, is_library
        self._folders = [os.path.dirname(files.absolute_path(test_file)), files.root]
        self._console = (builtins.input, sys.stdin, sys.stdout)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        files = self._files
        package, _, last = name.rpartition(".")
        if last == files.module and (not package or package in files.packages):
            is_whole = target or self._is_run_whole()
            return whole_spec(name, files.main) if is_whole else self._importer.find_main(name)
        spec = PathFinder.find_spec(name, path or ([files.folder] if name == "tests" else self._folders))
        if spec and spec.origin in files.codes:
            spec.loader = loader = _Compiled(name, spec.origin)
            loader.code = files.codes[spec.origin]
            return spec
        return spec if spec and (name == "tests" or files.find_name(spec.origin or "")) else None

    def _is_run_whole(self) -> bool:
        """A test may run a script by importing it, with the keyboard or the screen replaced."""
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_globals.get("__name__") != "runpy":
            frame = frame.f_back
        is_diverted = self._console != (builtins.input, sys.stdin, sys.stdout)
        return frame is not None or (is_diverted and not self._is_library)


def is_used_as_library(module: str, trees: Iterable[ast.Module]) -> bool:
    """Whether the tests take names from the module or call its functions, and so do not import it just to run it."""
    nodes = [node for tree in trees for node in all_nodes(tree)]
    names = {module}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and (node.module or "").rpartition(".")[2] == module:
            return True
        if isinstance(node, ast.alias) and node.name == module and node.asname:
            names.add(node.asname)
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call) and "import_module" in ast.dump(node.value):
            names.update(target.id for target in node.targets if isinstance(target, ast.Name))
    called = (node.func for node in nodes if isinstance(node, ast.Call))
    return any(isinstance(each, ast.Attribute) and getattr(each.value, "id", None) in names for each in called)
