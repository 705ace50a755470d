"""Compiling once, out of the way."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from deckhand import friday
from deckhand.coach import Coach, cache

WAIT_THEN_ASK = """
import sys, threading
from deckhand.coach import Coach, warmup
assert not warmup.is_ready()
warmup.start()
warmup.start()
(waiter,) = set(threading.enumerate()) - {threading.main_thread()}
waiter.join()
assert warmup.is_ready() and "numba" not in sys.modules

from deckhand import friday
from deckhand.coach.compiled.consult import consult_first
Coach().advise(friday.new_game(deal=1).position)
assert consult_first.stats.cache_hits and not consult_first.stats.cache_misses
"""


def python(code, **variables):
    subprocess.run([sys.executable, "-c", code], env=os.environ | variables, check=True)


def test_importing_loads_nothing_heavy():
    modules = "deckhand.coach, deckhand.coach.warmup, deckhand.cli.app"
    python(f"import sys, {modules}; assert not {{'numba', 'numpy'}} & set(sys.modules)")


def test_a_child_process_readies_the_cache(tmp_path):
    # Starting from a copy of this process's machine code spares the test a second compilation.
    Coach().advise(friday.new_game(deal=1).position)
    folder = cache.cache_folder()
    shutil.copytree(folder, tmp_path / folder.name, ignore=shutil.ignore_patterns("ready"))
    python(WAIT_THEN_ASK, NUMBA_CACHE_DIR=str(tmp_path))


def test_nothing_is_cached_in_the_package():
    Coach().advise(friday.new_game(deal=1).position)
    assert list(cache.cache_folder().rglob("consult*.nbc"))
    assert not list(Path(cache.__file__).parent.rglob("*.nbc"))


def test_an_edit_to_the_cards_changes_the_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    before = cache.cache_folder.__wrapped__()
    edited = tmp_path / "cards.py"
    edited.write_bytes(Path(cache.cards.__file__).read_bytes() + b"# edited")
    monkeypatch.setattr(cache.cards, "__file__", str(edited))
    assert cache.cache_folder.__wrapped__() != before


def test_without_a_writable_folder_there_is_no_cache(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file"))
    assert cache.cache_folder.__wrapped__() is None
