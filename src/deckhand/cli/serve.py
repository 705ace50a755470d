"""`deckhand serve`, which is also what `deckhand` alone does."""

import errno
import sys
import threading
from contextlib import suppress
from typing import Annotated

import typer

from deckhand.cli.options import DataOption, open_database
from deckhand.cli.output import fail
from deckhand.cli.reading import translator_for
from deckhand.records.phrase import Phrase, Translate

DEFAULT_PORT = 8719


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = DEFAULT_PORT,
    browser: Annotated[bool, typer.Option(help="Open the games in your browser.")] = True,
    share: Annotated[
        bool, typer.Option("--share", help="Let phones and computers on your local network join.")
    ] = False,
    data: DataOption = None,
) -> None:
    """Serve both games to browsers on this computer, and with --share on your network."""
    import webbrowser

    from deckhand.server.network import LOOPBACK, listen
    from deckhand.server.running import Server
    from deckhand.server.services import Services

    translate = translator_for(None)
    try:
        listener = listen(port)
    except OSError as error:
        fail(_port_trouble(port, error).render(translate))
    with listener, open_database(data, translate) as database:
        services = Services(database)
        services.network.is_open = share
        token = services.profiles.issue_token(services.profiles.host)
        link = f"http://{LOOPBACK}:{listener.getsockname()[1]}/?host={token}"

        def welcome() -> None:
            print(Phrase("Deckhand is ready at {link}", link=link).render(translate))
            print(Phrase("That link opens your own saved games. Press Ctrl+C to stop.").render(translate))
            if share:
                _invite(services.network.origins, translate)
            sys.stdout.flush()
            if browser:
                # Some browsers don't return until they are closed.
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        with suppress(KeyboardInterrupt):
            Server(services, welcome).run([listener])


def _invite(origins: list[str], translate: Translate) -> None:
    import segno

    if not origins:
        print(
            Phrase("This computer is on no network. Connect it to Wi-Fi, or start a hotspot.").render(
                translate
            )
        )
    for origin in origins:
        print(Phrase("Others on your network can open {address}", address=origin).render(translate))
    if origins and sys.stdout.isatty():
        with suppress(UnicodeEncodeError):
            segno.make_qr(origins[0]).terminal(compact=True, border=2)


def _port_trouble(port: int, error: OSError) -> Phrase:
    if error.errno == errno.EADDRINUSE:
        return Phrase(
            "port {port} is in use. If Deckhand is running already, open http://127.0.0.1:{port}/ ; "
            "otherwise try: deckhand serve --port 0",
            port=port,
        )
    return Phrase(
        "port {port} cannot be used ({cause}). Try: deckhand serve --port 0",
        port=port,
        cause=error.strerror or "",
    )
