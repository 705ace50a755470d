"""The `deckhand` command. Private as a module: the commands and their flags are what is public."""


def main() -> None:
    from deckhand.cli.app import app
    from deckhand.cli.output import prepare_streams

    prepare_streams()
    app(prog_name="deckhand")
