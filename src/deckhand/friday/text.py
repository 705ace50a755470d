"""Friday in plain English, for language models: the rules, a position, and a player that reads replies.

>>> from deckhand import friday
>>> game = friday.new_game(level=1, deal=1719)
>>> player = TextPlayer(lambda prompt: "I will take the first.\\nMove: " + str(game.legal_moves[0]))
>>> player(game.position) == game.legal_moves[0]
True
>>> player.transcript[0].prompt.startswith(RULES)
True
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from deckhand.friday.cards import CARDS, HAZARDS, PIRATES, UNSEEN, AgingPile, Step
from deckhand.friday.display import names, offers
from deckhand.friday.moves import RESIGN, Move
from deckhand.friday.position import Position, state_of
from deckhand.friday.printing import counted, with_marks
from deckhand.friday.state import Phase

__all__ = ["RULES", "Exchange", "TextPlayer", "describe"]

RULES = """\
You are playing Friday, a solo deck-building card game. You win by sinking two pirates.

Before the pirates you go through the hazards three times: in the green, yellow and red step. Each turn, \
two hazards are offered. You fight one, and the other is set aside for the next step. A single last \
hazard may be skipped.

In a fight you draw cards from your stack, and their values add up to your points. The opponent allows \
some free cards. After those, each card costs 1 life. Between draws you may use each card's ability \
once. You may end a fight after one card.
- If your points reach the target, you win the hazard. It joins your discards as a fighting card.
- If not, the hazard is set aside and you pay the shortfall in life. You may then spend as much on \
destroying cards on the table for good: 1 for each, and 2 for an aging card.
Afterwards the cards on the table go to your discards.

When you need a card and your stack is empty, your discards are shuffled with one unseen aging card, \
which is a bad card, to form a new stack. The normal aging cards come first, then the difficult ones.

A pirate is fought in the same way, but must be beaten. You lose the game if you cannot reach a pirate's \
target, if you must pay more life than you have, or if you need an aging card and none is left. At 0 \
life you are still alive.

Your score is the values of your fighting cards, -5 for each aging card that you hold, 15 for each \
pirate sunk, -3 for each unbeaten hazard, and in a won game 5 for each life. Winning matters most.
"""
"""The rules as a prompt. What each card does is told with the position."""

_ASK = "Reply with one of the legal moves, spelt as it is before its colon, on the last line of your reply."
_ASK_AGAIN = "Your last reply named no legal move on its last line. "
_DECORATION = re.compile(r"^\W*((final |my )?(move|answer)\W*)?|[\W_]*(:.*)?$")


def describe(position: Position) -> str:
    """Return all that the player knows, with what each card does and the legal moves.

    >>> from deckhand import friday
    >>> print(describe(friday.new_game(level=4, deal=1719).position).splitlines()[0])
    Level 4, green step. Life: 18, and at most 20.
    """
    parts = (_standing(position), _piles(position), _cards(position), _fight(position), _moves(position))
    return "\n\n".join(text for part in parts if (text := "\n".join(part))) + "\n"


@dataclass(frozen=True)
class Exchange:
    """One prompt and its reply. `move` is None if the reply named no legal move."""

    prompt: str
    reply: str
    move: Move | None


class TextPlayer:
    """A player that asks a function from a prompt to a reply. Each prompt stands alone.

    The reply's last line must be a legal move, or words that describe only one. Case, Markdown, a leading
    "Move:" and anything after a colon are ignored. Otherwise it asks again, `retries` times, then resigns.
    """

    def __init__(self, ask: Callable[[str], str], *, retries: int = 1) -> None:
        self._ask, self._retries = ask, retries
        self.transcript: list[Exchange] = []

    def __call__(self, position: Position) -> Move:
        legal = _replies(position)
        if not legal:
            raise ValueError("no move is due in this position")
        question = f"{RULES}\n{describe(position)}\n"
        for attempt in range(1 + self._retries):
            prompt = question + _ASK_AGAIN * bool(attempt) + _ASK
            reply = self._ask(prompt)
            move = legal.get(_named_move(reply))
            self.transcript.append(Exchange(prompt, reply, move))
            if move:
                return move
        return RESIGN


def _replies(position: Position) -> dict[str, Move]:
    """Return the legal moves by their spelling, and by each description that fits only one."""
    labels = {move: _named_move(str(offers.label(state_of(position), move))) for move in position.legal_moves}
    counts = Counter(labels.values())
    described = {label: move for move, label in labels.items() if counts[label] == 1}
    return described | {str(move): move for move in labels}


def _named_move(reply: str) -> str:
    lines = [line for line in reply.lower().splitlines() if re.search(r"\w", line)]
    return " ".join(_DECORATION.sub("", lines[-1][:200]).split()) if lines else ""


def _counted(cards: Iterable[str]) -> str:
    return counted(cards) or "none"


def _standing(position: Position) -> Iterator[str]:
    state = state_of(position)
    stage = "against the pirates" if position.step is Step.PIRATES else f"{position.step} step"
    yield f"Level {position.level}, {stage}. Life: {position.life}, and at most {state.most_life}."
    for rule in position.rules.house:
        yield f"{names.HOUSE_RULES[rule].label}. {names.HOUSE_RULES[rule].explanation}"
    for name in position.pirates:
        if name in position.beaten_pirates:
            yield f"Pirate {name}: sunk."
            continue
        target, free_cards = position.pirate_value(name), state.pirate_free_cards(name)
        special = f" {names.pirate_sentence(name)}" if PIRATES[name].special else ""
        yield f"Pirate {name} ({names.opponent_title(name)}): target {target}, {free_cards} free.{special}"


def _piles(position: Position) -> Iterator[str]:
    piles = state_of(position).piles
    yield f"Your stack of {len(position.stack)}, by name: {_counted(position.stack)}"
    if position.known_top:
        yield f"Of those, known to be on top, first to last: {', '.join(position.known_top)}"
    if position.known_bottom:
        yield f"Of those, known to be at the bottom, first to last: {', '.join(position.known_bottom)}"
    yield f"Your discards: {_counted(position.discard)}"
    left = ", ".join(f"{piles.aging_stack.count(pile)} {pile}" for pile in AgingPile)
    yield f"Aging cards still to come: {left}. Those never seen so far: {_counted(piles.unaccounted)}"
    yield f"Hazards still to come in this step: {_counted(position.hazard_stack)}"
    yield f"Hazards set aside: {_counted(position.hazard_discard)}"


def _cards(position: Position) -> Iterator[str]:
    """Yield a line for each kind of card that the position names, and for each kind of hazard."""
    state = state_of(position)
    hazards = {*state.unbeaten_hazards}
    named = {*hazards, *position.stack, *position.discard, *position.looked_at, *state.piles.unaccounted}
    named |= {lying.name for lying in position.table}
    yield "Fighting cards, with their values:"
    for card in (card for card in CARDS.values() if card.name in named):
        power = f" {names.sentence(card)}" if card.ability or card.effect else ""
        yield f"{card.name}: {card.value}{', aging' * bool(card.aging)}.{power}"
    if UNSEEN in named:
        yield f"{UNSEEN}: an aging card that has never been seen."
    if hazards:
        yield "Hazards are named by the card that you win. Their targets are for green, yellow and red:"
    for hazard in dict.fromkeys(HAZARDS[name] for name in HAZARDS if name in hazards):
        prizes = ", ".join(sorted(name for name in hazards if HAZARDS[name] == hazard))
        yield f"{prizes}: targets {', '.join(map(str, hazard.values))}; {hazard.free_cards} free."


def _fight(position: Position) -> Iterator[str]:
    state = state_of(position)
    if not state.fight or position.status != "playing":
        return
    if state.phase is Phase.DESTROY:
        yield f"You lost to {position.opponent}, and have {state.budget} to spend on destroying cards."
    else:
        yield (
            f"You are fighting {position.opponent}. Points: {position.points}. Target: {position.target}. "
            f"Free cards left: {position.free_draws_left}. The next card costs {position.draw_cost} life."
        )
    yield from (f"#{lying.number} {with_marks(lying)}" for lying in position.table)
    if state.ongoing:
        yield f"Card #{state.ongoing.actor} has not finished its ability."
    if position.looked_at:
        yield f"You are looking at these cards from the top of your stack: {', '.join(position.looked_at)}"


def _moves(position: Position) -> Iterator[str]:
    if position.status != "playing":
        yield f"The game is {position.status}, with a score of {position.score}."
    elif position.chance_due:
        yield "A card is about to be turned up."
    else:
        yield "Legal moves:"
        yield from (f"{move}: {offers.label(state_of(position), move)}" for move in position.legal_moves)
