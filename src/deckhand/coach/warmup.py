"""Compiling the coach ahead of need. The compiler holds the GIL, so it runs in a child process."""

import os
import subprocess
import sys
import threading
from contextlib import suppress

from deckhand.coach.advice import Coach
from deckhand.coach.cache import cache_folder
from deckhand.friday import new_game

_MARKER = "ready"

_started = threading.Lock()
_compiled_here = threading.Event()


def start() -> None:
    """Begin compiling unless that is done or under way, and return at once."""
    if not is_ready() and _started.acquire(blocking=False):
        threading.Thread(target=_warm_up, name="coach-warmup", daemon=True).start()


def is_ready() -> bool:
    """Whether a coach can answer without compiling."""
    folder = cache_folder()
    return _compiled_here.is_set() or (folder is not None and (folder / _MARKER).exists())


def give_way() -> None:
    """Lower this process's priority, so that live tables come first."""
    if sys.platform == "win32":
        import ctypes

        kernel, below_normal = ctypes.WinDLL("kernel32"), 0x4000
        kernel.SetPriorityClass(ctypes.c_void_p(kernel.GetCurrentProcess()), below_normal)
    else:
        os.nice(5)


def _warm_up() -> None:
    if cache_folder():
        # The child outlives a short visit, so that the next one finds the work done.
        with suppress(OSError):
            subprocess.run(
                [sys.executable, "-P", "-m", __name__],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                check=False,
            )
    # With no cache to hand the code over in, a slow minute is better than no coach.
    if not is_ready():
        _compile()


def _compile() -> None:
    Coach().advise(new_game(deal=0).position)
    _compiled_here.set()
    if folder := cache_folder():
        with suppress(OSError):
            (folder / _MARKER).touch()


if __name__ == "__main__":
    give_way()
    _compile()
