"""A search player for Friday. It looks past each move and the card that follows, and lets the coach judge.

It is fair: a position holds no hidden order, so it can only weigh the cards that may come.
In Deckhand's folder:

    deckhand friday simulate --player examples.search:player --against coach --suite hard --games 20
"""

from deckhand.coach import Coach

coach = Coach("quick", native=True)
MOST_MOVES, MARGIN = 3, 0.02
"""Only the best few moves are searched, and only if they are this close in their chance of winning."""
SCORE_WEIGHT = 1 / 25_000
"""The score only breaks ties between equal chances of winning."""


def value(position):
    """Average the coach's figures over the cards that may come. Pairs of hazards are too many to try."""
    outcomes = position.chance_outcomes() if position.opponent else []
    leaves = [(position.after(line), odds) for line, odds in outcomes] or [(position, 1)]
    values = coach.evaluate([leaf for leaf, _ in leaves])
    return sum(
        odds * (each.win + SCORE_WEIGHT * each.score) for each, (_, odds) in zip(values, leaves, strict=True)
    )


def player(position):
    # At the pirates the coach's figures already come from playouts, which are too slow to search with.
    if position.step == "pirates":
        return coach.choose(position)
    advice = coach.advise(position)
    close = [option.move for option in advice.options[:MOST_MOVES] if option.win >= advice.win - MARGIN]
    return max(close, key=lambda move: value(position.after(move))) if len(close) > 1 else advice.move
