"""Serves one Python submission. The protocol is described in ../../protocol.ts."""
