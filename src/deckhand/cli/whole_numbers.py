"""Flags that take a whole number. Typer's own ranges would spell out every bound in the help."""

from typing import Any

import typer


def number_option(least: int, most: int, help: str, **settings: Any) -> Any:
    def number(typed: str | int) -> int:
        try:
            if least <= int(typed) <= most:
                return int(typed)
        except ValueError:
            pass
        raise typer.BadParameter(f"it takes a whole number from {least:,} to {most:,}.")

    def few() -> list[str]:
        return [str(choice) for choice in range(least, most + 1)] if most < 10 else []

    return typer.Option(parser=number, autocompletion=few, metavar="N", help=help, **settings)
