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
        moves = 0
        while not is_over(model):
            if is_chance_due(model):
                reveal(model, roll(dice))
            else:
                play(model, _next_move(net, seat))
                moves += 1
        result = results[index]
        result.won, result.moves, result.score = model.phase == WON, moves, score(model)
        result.life = model.life if result.won else 0


@compiled
def _next_move(net: Net, seat: Seat) -> int:
    study = seat.study
    if seat.player == RANDOM:
        return random_move(study.model, study.legal, seat.dice)
    if seat.player == PLAIN:
        return plain_move(study.model, study.legal)
    study.searches = seat.player == FULL
    return consult(net, study)
