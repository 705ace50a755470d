"""Whole games inside the model, for simulation."""

from deckhand.coach.compiled.chance import Dice, reveal, roll, seed_dice, set_up
from deckhand.coach.compiled.consult import Study, consult
from deckhand.coach.compiled.jit import compiled, entry_point
from deckhand.coach.compiled.model import WON, is_chance_due, is_over, score
from deckhand.coach.compiled.net import Net
from deckhand.coach.compiled.plain import plain_move, random_move
from deckhand.coach.compiled.rules import play
from deckhand.coach.compiled.structs import Array, Flag, Long

RANDOM, PLAIN, QUICK, FULL = range(4)
TO_THE_END = 2**62


class Seat:
    study: Study
    dice: Dice
    player: Long
    level: Long
    tough_pirates: Flag
    seed: Long


class Result:
    won: Flag
    moves: Long
    life: Long
    score: Long


@entry_point
def play_games(net: Net, seat: Seat, first_game: int, results: Array) -> None:
    """One game for each `Result`. A game depends only on the seat's settings and on its own number."""
    model, dice = seat.study.model, seat.dice
    for index in range(len(results)):
        seed_dice(dice, seat.seed, first_game + index)
        set_up(model, seat.level, seat.tough_pirates, dice)
        result = results[index]
        result.moves = play_on(net, seat, TO_THE_END)
        result.won, result.score = model.phase == WON, score(model)
        result.life = model.life if result.won else 0


@compiled
def play_on(net: Net, seat: Seat, most_moves: int) -> int:
    """Stops at the end of the game, or where one more move is due. Gives the number of moves made."""
    model, moves = seat.study.model, 0
    while not is_over(model):
        if is_chance_due(model):
            reveal(model, roll(seat.dice))
        elif moves < most_moves:
            play(model, _next_move(net, seat))
            moves += 1
        else:
            break
    return moves


@compiled
def _next_move(net: Net, seat: Seat) -> int:
    study = seat.study
    if seat.player == RANDOM:
        return random_move(study.model, study.legal, seat.dice)
    if seat.player == PLAIN:
        return plain_move(study.model, study.legal)
    study.searches = seat.player == FULL
    return consult(net, study)
