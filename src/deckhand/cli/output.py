"""Standard streams, and how a command fails."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

INTERRUPTED = 130
"""The exit status after Ctrl+C."""

_STAND_INS = {
    **dict(zip("−–—·×’“”▁▂▃▄▅▆▇█", '---|x\'""_.,-=+*#', strict=True)),
    "→": "->",
    "…": "...",
}


def prepare_streams() -> None:
    """An encoding that lacks a character shows a stand-in, and a stray byte of input doesn't raise."""
    codecs.register_error("stand-in", _stand_in)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "stand-in"), (sys.stderr, "stand-in")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """A question mark for everything would turn −1 into ?1."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_STAND_INS.get(lost, "?") for lost in error.object[error.start : error.end]), error.end


def can_show(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


@contextmanager
def ending_quietly() -> Iterator[None]:
    """Ctrl+C, or a reader that has gone, leaves no traceback. Typer does this for its commands."""
    try:
        yield
        print(end="", flush=True)
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    except BrokenPipeError:
        # Python would try to flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(1) from None


def fail(message: str) -> NoReturn:
    print(f"deckhand: {message}", file=sys.stderr)
    raise SystemExit(1)
