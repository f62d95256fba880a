"""Describes a value with its type, as harness/core/value.ts lays down. No `__eq__` of the student's is called."""

from __future__ import annotations

import sys

from .values import BYTES_PER_ITEM, TooLarge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable

MOST_DEPTH = 200
# A generator may never end. This many items tell a right one from a wrong one.
MOST_GENERATED = 1000
LONGEST_TEXT = 2000
SEQUENCES: list[tuple[Any, str]] = [
    (list, "list"),
    (tuple, "tuple"),
    (set, "set"),
    (frozenset, "set"),
    (type({}.keys()), "set"),
    (type({}.items()), "set"),
    (type({}.values()), "iterator"),
]


class Describer:
    """Describes one value. `folder` holds the program, whose own classes are described field by field."""

    def __init__(self, folder: str, most_bytes: int) -> None:
        self._folder, self._left = folder, most_bytes
        # Each value is kept with its description, so that its id is not reused.
        self._met: dict[int, tuple[object, dict[str, Any]]] = {}
        self._shared = 0

    def describe(self, value: Any, depth: int = 0) -> object:
        kind = type(value)
        self._spend(str.__len__(value) if issubclass(kind, str) else BYTES_PER_ITEM)
        if value is None or kind is bool:
            return value
        if issubclass(kind, str):
            return str.__str__(value)
        if issubclass(kind, int):
            return {"type": "integer", "text": self._digits(value)}
        if issubclass(kind, float):
            return {"type": "float", "text": float.__repr__(value)}
        if kind.__module__ in ("fractions", "decimal") and hasattr(kind, "as_integer_ratio"):
            return self._exact_number(value)
        if kind.__module__ == "numpy" and getattr(value, "ndim", None) == 0:
            return self.describe(value.item(), depth + 1) if depth < MOST_DEPTH else {"type": "too-deep"}
        if id(value) in self._met:
            return self._reference(self._met[id(value)][1])
        if depth >= MOST_DEPTH:
            return {"type": "too-deep"}
        described: dict[str, Any] = {}
        self._met[id(value)] = (value, described)
        described.update(self._contents(value, depth + 1))
        if described["type"] == "other":
            del self._met[id(value)]
        return described

    def _contents(self, value: Any, depth: int) -> dict[str, object]:
        kind = type(value)
        for base, name in SEQUENCES:
            if issubclass(kind, base):
                return self._sequence(name, base.__iter__(value), depth)
        if issubclass(kind, dict):
            entries = list(dict.items(value))
            return {"type": "map", "entries": [[self.describe(part, depth) for part in entry] for entry in entries]}
        if _inherits(kind, "collections", "deque"):
            return self._sequence("queue", value, depth)
        if _inherits(kind, "numpy", "ndarray"):
            return self._sequence("array", value, depth)
        if _inherits(kind, "enum", "Enum"):
            return {"type": "other", "name": kind.__name__, "text": f"{kind.__name__}.{value.name}"}
        if issubclass(kind, (bytes, bytearray)):
            self._spend(len(value))
            return {"type": "other", "name": "bytes", "text": repr(bytes(value))}
        if self._is_own(kind) and not issubclass(kind, BaseException):
            return self._instance(value, depth)
        if hasattr(kind, "__next__") and not hasattr(kind, "readable"):
            return self._sequence("iterator", (item for _, item in zip(range(MOST_GENERATED), value)), depth)
        text = f"<class {value.__name__}>" if issubclass(kind, type) else _text_of(value)
        self._spend(len(text or ""))
        if text is None:
            return {"type": "other", "name": kind.__name__, "text": f"<{kind.__name__}>", "isUnreadable": True}
        return {"type": "other", "name": kind.__name__, "text": text}

    def _sequence(self, name: str, items: Iterable[object], depth: int) -> dict[str, object]:
        return {"type": name, "items": [self.describe(item, depth) for item in items]}

    def _instance(self, value: object, depth: int) -> dict[str, object]:
        fields: dict[str, object] = {}
        for kind in reversed(type(value).__mro__):
            for name, member in vars(kind).items():
                try:
                    if name == "__dict__":
                        fields.update(member.__get__(value))
                    elif type(member).__name__ == "member_descriptor":
                        fields[name] = member.__get__(value)
                except (AttributeError, TypeError):
                    pass  # A slot that has no value yet.
            # `self.__size` in the class Jar is stored as `_Jar__size`.
            prefix = f"_{kind.__name__.lstrip('_')}__"
            fields = {name[len(prefix) - 2 :] if name.startswith(prefix) else name: each for name, each in fields.items()}
        described = [[name, self.describe(each, depth)] for name, each in fields.items()]
        # Only the outermost object is asked for its text: each node of a long list might print all the rest.
        text = _text_of(value) if depth <= 2 else None
        return {"type": "object", "name": type(value).__name__, "fields": described, **({"text": text[:LONGEST_TEXT]} if text else {})}

    def _is_own(self, kind: type) -> bool:
        module = sys.modules.get(kind.__module__)
        return module is None or str(getattr(module, "__file__", "")).startswith(self._folder)

    def _reference(self, described: dict[str, Any]) -> dict[str, object]:
        if "id" not in described:
            self._shared = described["id"] = self._shared + 1
        return {"type": "reference", "id": described["id"]}

    def _exact_number(self, value: Any) -> dict[str, object]:
        try:
            top, bottom = value.as_integer_ratio()
            number = {"type": "integer", "text": self._digits(top)} if bottom == 1 else {"type": "float", "text": repr(top / bottom)}
        except (ValueError, OverflowError):
            return {"type": "other", "name": type(value).__name__, "text": repr(value)[:LONGEST_TEXT]}
        return {**number, "shown": repr(value)[:LONGEST_TEXT]}

    def _digits(self, value: int) -> str:
        self._spend(int.bit_length(value) // 3)
        if hasattr(sys, "set_int_max_str_digits"):
            getattr(sys, "set_int_max_str_digits")(0)
        return int.__repr__(value)

    def _spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise TooLarge


def _inherits(kind: type, module: str, name: str) -> bool:
    return any(base.__name__ == name and base.__module__ == module for base in kind.__mro__)


def _text_of(value: object) -> str | None:
    """None if it has no text of its own, or one that holds an address."""
    try:
        text = repr(value)
    except Exception:
        return None
    return None if " at 0x" in text else text
