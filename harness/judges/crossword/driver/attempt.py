"""The ways into a student's file."""

from __future__ import annotations

import ast
import sys

from gridmark_host.script import Interrupted, Script, Statement

from .drawing import SIZE, draw
from .functions import describe, watch
from .word_lists import is_word_list, literal_words, separator_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable

    from gridmark_host.console import Console

# Enough to get past a "Press Enter" or two.
MOST_BLANK_ANSWERS = 3
# A prompt that is still asking after this many refusals catches every error, and will never stop.
MOST_REFUSALS = 20
# These keep the report small. Each is well above what a grid, or a word of a case, needs.
MOST_CHARACTERS = 30_000
MOST_PLACES = 10
LONGEST_WORD = 100
# The way-in search tries no more functions than this.
MOST_CANDIDATES = 3


class Done(BaseException):
    """Leaves the student's script once its first test is over."""


class Attempt:
    """One request, carried out in the process where the student's code runs. Each kind is a method."""

    def __init__(self, script: Script, statements: list[Statement], request: dict[str, Any]) -> None:
        self._script, self._statements, self._request = script, statements, request
        self._entry: str = request.get("entry", "")
        self._words: list[str] = list(request.get("words", []))
        self._namespace: dict[str, Any] = {}
        self._found: dict[str, str] = {}
        self._answers: list[str] = [""] * MOST_BLANK_ANSWERS
        self._asked = False
        self._refusals = 0
        self._console: Console | None = None
        # What to report if the script never stops asking.
        self._outcome: Callable[[], object] = lambda: None
        self._loose = False
        self._errors_count = False

    def direct(self, console: Console) -> object:
        return self._call(console, lambda function: function(self._words))

    bare = direct

    def guess(self, console: Console) -> object:
        return self._call(console, self._call_with_guesses)

    def own_test(self, console: Console) -> object:
        """Runs the script, with our words in place of those of its first test, until its second."""
        after = bytearray()
        skipped: list[object] = []

        def first_test(function: Callable[..., object], args: list[Any], named: dict[str, Any]) -> object:
            if "returned" in self._found:
                raise Done
            if self._request["skip"] > len(skipped):
                skipped.append(function)
                return None
            self._swap_words(args, named)
            console.divert(None)
            self._errors_count = True
            returned = function(*args, **named)
            self._errors_count = False
            console.divert(after)
            self._found["returned"] = draw([returned, *args, *named.values()] if self._request["everywhere"] else ())
            return returned

        def outcome() -> object:
            self._found["after"] = after.decode("utf-8", "replace")
            return self._report()

        self._outcome = outcome
        console.divert(bytearray())
        self._run_script(console, first_test)
        console.flush()
        return outcome()

    shared_list = own_test

    def literals(self, console: Console) -> object:
        """For a script that takes no list: runs it with our words in place of every list of words."""
        calls: list[int] = []

        def once(function: Callable[..., object], args: list[Any], named: dict[str, Any]) -> object:
            if calls:
                raise Done
            calls.append(1)
            return function(*args, **named)

        self._errors_count = True
        self._run_script(console, once)
        return self._report()

    def typed(self, console: Console) -> object:
        self._answers = self._request["lines"]
        return self.literals(console)

    def survey(self, console: Console) -> object:
        """The file's functions, and those that its own tests hand a list of words."""
        tested: list[str] = []

        def notice(frame: FrameType, event: str, _: object) -> None:
            code = frame.f_code
            if event == "call" and code.co_filename == self._script.path and code.co_name not in tested:
                if any(is_word_list(frame.f_locals.get(name)) for name in code.co_varnames[: code.co_argcount]):
                    owner = frame.f_locals.get("self")
                    tested.append(code.co_name if owner is None else f"{type(owner).__name__}.{code.co_name}")
                    if "cross" in code.co_name.lower() or len(tested) >= MOST_CANDIDATES:
                        sys.setprofile(None)
                        raise Done

        console.divert(bytearray())
        if self._request["run"]:
            sys.setprofile(notice)
            self._run_script(console, None)
            sys.setprofile(None)
        nodes = [each.node for each in self._script.definitions.values()]
        functions = [describe(node) for node in nodes if isinstance(node, ast.FunctionDef)]
        return {"tested": tested, "functions": functions}

    def own_run(self, console: Console) -> object:
        """Runs the script as its author does, and counts the different lists that it tries."""
        lists: set[str] = set()

        def count(function: Callable[..., object], args: list[Any], named: dict[str, Any]) -> object:
            given = [value for value in [*args, *named.values()] if is_word_list(value, 1)]
            lists.add(repr(given[0]) if given else f"call {len(lists)}")
            return function(*args, **named)

        printed = bytearray()
        console.divert(printed)
        self._errors_count = True
        self._run_script(console, count)
        console.flush()
        written = {repr(words) for words in map(literal_words, ast.walk(self._script.tree)) if is_word_list(words)}
        text = printed[:MOST_CHARACTERS].decode("utf-8", "replace")
        return {"run": len(lists), "written": len(written), "asked": self._asked, "printed": text}

    def _call(self, console: Console, invoke: Callable[[Any], object]) -> object:
        self._namespace = self._script.load(self._statements, console)
        if not callable(self._namespace.get(self._entry)):
            raise AttributeError(f"the program has no function named {self._entry}")
        console.typist = self._answer
        try:
            returned = invoke(self._namespace[self._entry])
        except Interrupted:
            raise EOFError(f"{self._entry} keeps asking for input") from None
        if self._request["everywhere"]:
            self._found["returned"] = draw(returned)
        return self._report()

    def _call_with_guesses(self, function: Any) -> object:
        code = function.__code__
        names = code.co_varnames[: max(1, code.co_argcount - len(function.__defaults__ or ()))]
        boards = [name for name in names if any(part in name.lower() for part in ("board", "grid", "matri", "puzz", "table"))]
        lists = [name for name in names if name not in boards and (name in "Ll" or "word" in name.lower() or "list" in name.lower())]
        given: dict[str, object] = {name: self._namespace.get(name, SIZE if "size" in name else SIZE // 2) for name in names}
        given.update({name: self._namespace.get(name, [[" "] * SIZE for _ in range(SIZE)]) for name in boards})
        given[(lists or [name for name in names if name not in boards] or names)[0]] = self._words
        return [function(*given.values()), *(given[name] for name in boards)]

    def _swap_words(self, args: list[Any], named: dict[str, Any]) -> None:
        slots: list[tuple[Any, Any]] = [(args, index) for index in range(len(args))] + [(named, name) for name in named]
        theirs = next((holder[key] for holder, key in slots if is_word_list(holder[key], 1)), None)
        if theirs is None:
            return self._swap_loose_words(args)
        count = len(theirs)
        if self._request["kind"] == "shared-list" and isinstance(theirs, list):
            theirs[:] = self._words
            self._words = theirs
        for holder, key in slots:
            if holder[key] is theirs:
                holder[key] = self._words
            elif type(holder[key]) is int and holder[key] == count and count not in (SIZE // 2, SIZE):
                holder[key] = len(self._words)

    def _swap_loose_words(self, args: list[Any]) -> None:
        """For words that are passed one by one, or in a single text."""
        if is_word_list(args):
            args[:] = self._words
            self._loose = True
        for index, separator in enumerate(map(separator_in, args)):
            if separator:
                args[index] = separator.join(self._words)
                self._loose = True

    def _run_script(self, console: Console, watcher: Callable[..., object] | None) -> None:
        namespace = self._namespace = self._script.new_module("__main__")
        namespace["__words__"] = self._words.copy
        self._console = console
        console.typist = self._answer
        for statement in self._statements:
            try:
                exec(statement.code, namespace)
            except (Done, SystemExit):
                return
            except (Exception, Interrupted) as error:
                # What follows a made-up answer, or a missing module, is not the script's fault.
                if self._errors_count and not self._asked and not isinstance(error, ImportError):
                    raise
            if watcher and self._entry:
                watch(namespace, self._entry, watcher)

    def _answer(self) -> str:
        self._asked = True
        if not self._answers:
            self._refusals += 1
            if self._refusals > MOST_REFUSALS and self._console:
                self._console.flush()
                self._console.finish(self._outcome())
            raise Interrupted
        return self._answers.pop(0)

    def _report(self) -> object:
        if self._request["everywhere"]:
            for name, value in list(self._namespace.items()):
                if not name.startswith("__") and not isinstance(value, str) and (text := draw(value)).startswith("|"):
                    self._found[f"global {name}"] = text
        left = [word[:LONGEST_WORD] for word in self._words[: len(self._request["words"]) + 1] if isinstance(word, str)]
        found = {place: text[-MOST_CHARACTERS:] for place, text in list(self._found.items())[:MOST_PLACES]}
        return {"found": found, "left": left, "loose": self._loose}
