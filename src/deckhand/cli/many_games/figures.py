"""Estimates with their intervals, as keys of JSON and as tables."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from deckhand.simulation.totals import Estimate


def with_interval(name: str, estimate: Estimate) -> dict[str, float]:
    return dict(zip((name, f"{name}_low", f"{name}_high"), estimate, strict=True))


def cells(estimate: Estimate, style: str) -> tuple[str, str]:
    return f"{estimate.value:{style}}", f"{estimate.low:{style}} to {estimate.high:{style}}"


def show_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Each row has its name, a cell for each heading, and an interval."""
    table = Table(box=box.SIMPLE)
    table.add_column()
    for heading in (*headings, "95% interval"):
        table.add_column(Text(heading), justify="right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    Console().print(table)
