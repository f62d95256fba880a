"""Serves one Python submission. The protocol is described in harness/sandbox/protocol.ts."""
