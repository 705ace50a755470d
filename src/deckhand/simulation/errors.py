"""What stops a simulation."""

import traceback


class SimulationError(Exception):
    """A player, a cluster or a file has failed. The message is one line, for the user."""


def one_line(error: BaseException) -> str:
    first_line = str(error).strip().partition("\n")[0]
    return type(error).__name__ + f": {first_line}" * bool(first_line)


def players_failure(error: BaseException, player: str) -> str:
    """One line. It names the last place in the player's own module, which says more than one in a library."""
    places = [
        f" ({frame.f_code.co_filename}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == player.partition(":")[0]
    ]
    return one_line(error) + "".join(places[-1:])
