"""Calls a function, and hands back its arguments with its result, because it may have changed them in place."""

from __future__ import annotations

from gridmark_host import plain_driver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Driver(plain_driver.Driver):
    def plan(self, request: dict[str, Any]) -> plain_driver.Action:
        call = super().plan(request)
        return lambda console: [call(console), request["args"]]
