"""The manual's examples run, its links lead somewhere, and it lists the public names."""

import doctest
import importlib
import re

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_examples(page):
    result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("game", ["friday", "binary_hacker"])
def test_examples_in_docstrings(game):
    result = doctest.testmod(importlib.import_module(f"deckhand.{game}"))
    assert (result.failed, result.attempted > 0) == (0, True)


def test_links():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r'(?:\]\(|src=")(?!http|#)([^)"#]+)', page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_the_public_names_are_those_listed():
    rows = re.findall(
        r"^\| `(deckhand[\w.]+)` \| (.+) \|$", (ROOT / "docs" / "library.md").read_text("utf-8"), re.M
    )
    assert len(rows) >= 4
    for module, names in rows:
        assert sorted(importlib.import_module(module).__all__) == sorted(re.findall(r"`(\w+)`", names))
