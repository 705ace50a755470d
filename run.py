"""Run Deckhand from a fresh clone. It sets up .venv by itself.

python run.py            play in the browser
python run.py test       run the quick tests, or all with --all (further words go to pytest)
python run.py site DIR   write the static site
python run.py ARGUMENTS  the same as `deckhand ARGUMENTS`
"""

# An old Python must be able to read this file, in order to say that it is too old.
from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SOURCE = ROOT / "src"
OLDEST_PYTHON = (3, 11)
NATIVE_COMMANDS = (["friday", "simulate"], ["friday", "train"])
# Files run in their own order, so that the browser tests follow one another and share one browser.
PYTEST = ["pytest", "--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder"]
INSTALLING_FAILED = """Could not install the dependencies. pip's reason is above.
- If it could not connect, check the connection or the proxy, and run this again.
- If a package has no version for this Python ({version}), delete the folder {environment}
  and run this with another Python. docs/hosts/platforms.md lists those that work."""


def set_up(requirement: str) -> None:
    """Install into .venv, unless this pyproject.toml has been installed there with the same extras."""
    stamp = ENVIRONMENT / "installed.txt"
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    installed = stamp.read_text("utf-8").split() if stamp.exists() and PYTHON.exists() else []
    make_source_path_relative()
    if installed[:1] == [digest] and requirement in [".", *installed]:
        return
    print("Setting up .venv. This needs the internet, once.", file=sys.stderr, flush=True)
    if not installed and run_step([sys.executable, "-m", "venv", str(ENVIRONMENT)]):
        sys.exit(f"Could not make {ENVIRONMENT}. On Debian or Ubuntu: sudo apt install python3-venv")
    # Few users have a compiler, so an older wheel is better than a newer source archive.
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if run_step([str(PYTHON), "-m", "pip", "install", *options, "-e", requirement]):
        sys.exit(INSTALLING_FAILED.format(version=sys.version.split()[0], environment=ENVIRONMENT))
    make_source_path_relative()
    earlier = installed[1:] if installed[:1] == [digest] else []
    stamp.write_text(" ".join([digest, *earlier, requirement]), "utf-8")


def make_source_path_relative() -> None:
    """Take the name of this folder out of the .pth file that leads .venv to the source.

    pip writes that file in UTF-8, but before 3.12.4 Python reads it in the locale's encoding. In a folder
    with a Japanese name on Japanese Windows, it then cannot even start.
    """
    for pattern in ("Lib/site-packages/*deckhand*.pth", "lib/*/site-packages/*deckhand*.pth"):
        for file in ENVIRONMENT.glob(pattern):
            relative = os.fsencode(os.path.relpath(SOURCE, file.parent))
            if file.read_bytes() != relative:
                file.write_bytes(relative)


def run_step(command: list[str]) -> int:
    """Run a step of the set-up, leaving standard input and output to the command that follows it."""
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def run_module(arguments: list[str]) -> int:
    """Run a module with the Python in .venv, in place of this process where the system allows."""
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl+C reaches the child too, and is the child's to handle.
    with subprocess.Popen(command) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return child.wait()


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Deckhand needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    # In a folder that iCloud syncs, the .pth file becomes hidden, and Python then skips it.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(SOURCE), os.environ.get("PYTHONPATH")]))
    if arguments[:1] != ["test"]:
        set_up(".[native]" if arguments[:2] in NATIVE_COMMANDS else ".")
        return run_module(["deckhand", *arguments])
    set_up(".[dev]")
    os.chdir(ROOT)
    return run_step([str(PYTHON), "-m", "tests.browser.chromium"]) or run_module([*PYTEST, *arguments[1:]])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
