"""Each example's last line says what `deckhand replay --json` must answer."""

import json

import pytest
from typer.testing import CliRunner

from deckhand import binary_hacker, friday
from deckhand.cli.app import app
from tests.support import EXAMPLES

RECORDS = sorted(EXAMPLES.glob("*/*.txt"))


def last_comment(path):
    kind, _, value = path.read_text(encoding="utf-8").strip().splitlines()[-1].partition(": ")
    return kind.removeprefix("# "), value


def those_that(kind):
    paths = [path for path in RECORDS if last_comment(path)[0] == kind]
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.stem}")


@those_that("expect")
def test_gives_its_result(path):
    answer = json.loads(CliRunner().invoke(app, ["replay", str(path), "--json"]).stdout)
    for key, expected in json.loads(last_comment(path)[1]).items():
        assert sorted(answer[key]) == sorted(expected) if key == "legal" else answer[key] == expected, key


@those_that("refused")
def test_is_refused_at_its_line(path):
    result = CliRunner().invoke(app, ["replay", str(path), "--json"])
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"{last_comment(path)[1]}: " in result.stderr


@those_that("expect")
def test_is_readable_and_survives_rewriting(path):
    shown = CliRunner().invoke(app, ["replay", str(path)])
    rules = friday if path.parent.name == "friday" else binary_hacker
    written = rules.read_record(path.read_bytes()).record
    assert shown.exit_code == 0
    assert CliRunner().invoke(app, ["replay", "-"], input=written).stdout == shown.stdout
    assert rules.read_record(written).record == written
