"""Standard streams, and how a command fails."""

import io
import sys
from typing import NoReturn


def prepare_streams() -> None:
    """A console that lacks a character shows a stand-in, and a stray byte of input doesn't raise."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def fail(message: str) -> NoReturn:
    print(f"deckhand: {message}", file=sys.stderr)
    raise SystemExit(1)
