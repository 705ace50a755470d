"""Playing a position out to the end of the game many times, in the compiled model."""

from deckhand.coach.compiled.chance import reveal, roll, seed_dice
from deckhand.coach.compiled.consult import consult
from deckhand.coach.compiled.games import Seat
from deckhand.coach.compiled.jit import entry_point
from deckhand.coach.compiled.model import WON, Model, is_chance_due, is_over
from deckhand.coach.compiled.net import Net
from deckhand.coach.compiled.rules import play
from deckhand.coach.compiled.structs import allocate, memory_of
from deckhand.coach.compiled.table import tally
from deckhand.coach.translate import write_model
from deckhand.coach.weights import load_net
from deckhand.friday.position import Position, state_of


class Playouts:
    def __init__(self) -> None:
        self._net, self._seat, self._start = load_net(None), allocate(Seat), allocate(Model)

    def wins(self, position: Position, games: range) -> int:
        """How many of these numbered games the quick coach wins from here."""
        if position.status != "playing":
            return len(games) * (position.status == "won")
        write_model(state_of(position), memory_of(self._start).data)
        return _count_wins(self._net, self._seat, self._start, games.start, games.stop)


@entry_point
def _count_wins(net: Net, seat: Seat, start: Model, first: int, last: int) -> int:
    tally(start)
    wins = 0
    for game in range(first, last):
        seat.study.model = start
        model = seat.study.model
        seed_dice(seat.dice, 0, game)
        while not is_over(model):
            if is_chance_due(model):
                reveal(model, roll(seat.dice))
            else:
                play(model, consult(net, seat.study))
        wins += model.phase == WON
    return wins
