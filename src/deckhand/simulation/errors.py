"""What stops a simulation."""


class SimulationError(Exception):
    """A player, a cluster or a file has failed. The message is one line, for the user."""


def one_line(error: BaseException) -> str:
    first_line = str(error).strip().partition("\n")[0]
    return type(error).__name__ + f": {first_line}" * bool(first_line)
