"""Turns what a function returns into something that JSON can hold."""

from __future__ import annotations

MOST_DEPTH = 50
LARGEST_EXACT_INTEGER = 2**53


def to_json(value: object, depth: int = 0) -> object:
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, int) and abs(value) <= LARGEST_EXACT_INTEGER:
        return value
    if isinstance(value, float) and value - value == 0:  # Neither infinite nor NaN.
        return value
    if depth < MOST_DEPTH:
        if isinstance(value, (list, tuple)):
            return [to_json(item, depth + 1) for item in value]
        if isinstance(value, dict):
            # 1 and "1" are different keys, so only text keys go unmarked.
            return {key if isinstance(key, str) else f"<{key!r}>": to_json(item, depth + 1) for key, item in value.items()}
    if isinstance(value, (set, frozenset)) and value:
        return "{" + ", ".join(sorted(map(repr, value))) + "}"
    return repr(value)
