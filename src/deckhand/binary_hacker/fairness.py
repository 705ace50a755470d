"""The fastest reaction wins, not the fastest network. Times are milliseconds."""

NEAR_TIE = 50
MOST_ALLOWED = 350
"""No seat is forgiven more delay than this, so it is also the most that a lie can gain."""
_JITTER = 40


def reaction_time(elapsed: float, delay: float, reported: float | None) -> int:
    """How long a person took, when their answer arrived `elapsed` after the reveal.

    Their browser's own report is the most exact, but it is believed only as far as the `delay`
    that the server measured can explain it.
    """
    earliest = max(0, elapsed - min(delay + _JITTER, MOST_ALLOWED))
    return round(min(max(elapsed - delay if reported is None else reported, earliest), elapsed))
