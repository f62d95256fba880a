"""What an action tells the grader beyond its ending. The fields are those of `REPORTED` in sandbox/protocol.ts."""

from __future__ import annotations


class Report:
    """An action may return one in place of a plain value. With an `error`, the run ends as that crash."""

    def __init__(self, error: BaseException | None = None, **fields: object) -> None:
        self.error = error
        self.fields = {name: value for name, value in fields.items() if value is not None or name in ("value", "returned")}

    def returned(self) -> object:
        """The plain value, or the error raised, for a driver that builds on a call."""
        if self.error:
            raise self.error
        return self.fields.get("returned")
