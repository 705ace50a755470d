"""The tree of commands. Each imports its heavy parts when it runs, so that `replay` starts quickly."""

import typer

app = typer.Typer(pretty_exceptions_enable=False)
friday = typer.Typer(help="Friday in the terminal.", no_args_is_help=True)
app.add_typer(friday, name="friday")
