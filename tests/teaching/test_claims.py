"""Checks what hints, labels and prompts claim against what really happens, in seeded random games.

Each sentence that can appear needs a check below, or a place among those that only ask or explain.
"""

import random
import re
from collections import Counter
from functools import cache

import pytest

from deckhand import friday
from deckhand.friday import CARDS, Ending, odds
from deckhand.friday.cards import HAZARDS, LEVELS, STARTING_CARDS
from deckhand.friday.display import names, offers
from deckhand.friday.piles import Piles
from deckhand.friday.position import state_of
from deckhand.friday.state import Phase
from deckhand.language.catalogue import translator
from deckhand.teaching.friday.explain.effects import move_effects
from deckhand.teaching.friday.explain.facts import facts
from deckhand.teaching.friday.explain.formatting import cards, decimal, percent
from deckhand.teaching.friday.hints.nudges import nudge
from tests.support import record
from tests.teaching import real_cards
from tests.teaching.real_cards import can, deal, ending_wins

pytestmark = pytest.mark.slow

GAMES, MOST_LINES = 120, 36
KNOWLEDGE = [name for name in HAZARDS for _ in range(CARDS[name].copies)]


def small_game(seed):
    """Set up few cards, many of them aging, and little life, so that the rare cases are common."""
    rng = random.Random(seed)
    knowledge = rng.sample(KNOWLEDGE, len(KNOWLEDGE))
    if seed % 3 == 0:
        knowledge.sort(key=lambda name: name not in ("vision2", "food1"))
    aging = [
        name
        for pile in friday.AgingPile
        for name in sorted(LEVELS[3].aging_cards(pile), key=lambda _: rng.random())
    ][: rng.choice([2, 4, 7, 9, 11, 11])]
    unseen = rng.randrange(2)
    aging = aging[: len(aging) - unseen]
    in_play = rng.sample(aging, min(len(aging), rng.randrange(4)))
    deck = knowledge[: rng.randrange(6)] + rng.sample(STARTING_CARDS, rng.randrange(3)) + in_play
    rng.shuffle(deck)
    cut = rng.randint(0, len(deck))
    headers = {
        "level": ["3"],
        "pirates": rng.sample(sorted(friday.PIRATES), 2),
        "life": [str(rng.choice([0, 1, 2, 3, 6, 22]))],
        "step": [rng.choice(["green", "green", "yellow", "red", "pirates"])],
        "stack": deck[:cut] + ["unseen"] * unseen,
        "discard": deck[cut:],
        "destroyed": (Counter(aging) - Counter(in_play)).elements(),
    }
    if headers["step"] != ["pirates"]:
        headers["hazard-stack"] = knowledge[-3:]
    text = ";".join(" ".join([name, *words]) for name, words in headers.items())
    return friday.read_record(record(text), deal=seed)


@cache
def positions():
    found = []
    for seed in range(GAMES):
        game, rng = small_game(seed), random.Random(seed)
        while not game.is_over and len(game.lines) < MOST_LINES:
            found.append(game.position)
            moves = [move for move in game.legal_moves if game.position.after(move).status != "lost"]
            moves = moves or game.legal_moves
            game.play(rng.choices(moves, [0.4 if move.verb == "end" else 1 for move in moves])[0])
    return found


def plain(position):
    """Finish an ability without taking another card, and put back all the held cards."""
    if position.looked_at:
        return position.after("order " + " ".join(position.looked_at))
    return position.after("done") if state_of(position).ongoing else position


def ended(position):
    return plain(position).after("end")


def life_cost(position):
    """Return the life that ending the fight would take from a Robinson who had plenty."""
    state = state_of(plain(position)).copy()
    state.life = 99
    return 99 - friday.Position(state).after("end").life


def short(position):
    return position.target - position.points


def survives(position, move):
    return can(position, move) and position.after(move).status != "lost"


def drawing(position):
    """Return the position in which the next card is due, whichever way it comes."""
    if position.chance_due:
        return position
    for move in ("draw", "again"):
        if can(position, move):
            return position.after(move)
    # The card cannot be drawn now, so look at the top of a stack that is left as it is.
    state = state_of(position).copy()
    assert state.piles.stack_size or not state.fight
    state.piles.refill()
    state.phase, state.arriving_at = Phase.CARD, None
    return friday.Position(state)


def mean(position):
    return decimal(sum(chance * CARDS[name].value for chance, name, *_ in deal(drawing(position))), sign=True)


def next_cards(position):
    return [str(names.with_value(name)) for _, name, *_ in deal(drawing(position))]


def win_chance(position):
    return sum(chance for chance, _, after, _ in deal(drawing(position)) if ending_wins(after))


def cards_until_reshuffle(position):
    piles, count = state_of(plain(position)).piles.copy(), 0
    while piles.possible_cards:
        piles.take(piles.possible_cards[0])
        count += 1
    return count


def hazard_for(position, card):
    name = next(name for name in state_of(position).offered if str(names.with_value(name)) == card)
    return position.after(f"fight {name}")


def pirate_called(position, title):
    name = next(name for name in position.pirates if str(names.opponent_title(name)) == title)
    return position.after(f"fight {name}")


def useless(held):
    return [name for name in held if name == "unseen" or (CARDS[name].value <= 0 and not CARDS[name].ability)]


def named_by(position, moves):
    numbers = {move.card for move in moves}
    return [table_card.name for table_card in position.table if table_card.number in numbers]


def destroyable(position):
    return named_by(position, position.legal_moves)


def usable(position):
    return named_by(position, [move for move in position.legal_moves if survives(position, str(move))])


def count_listed(text):
    """Count the cards in a list such as "2 worth 1, 2 × Weak (0) and Scared (0)"."""
    return sum(int(item.split()[0]) if item[0].isdigit() else 1 for item in re.split(", | and ", text))


def stack_is(position, text):
    worth = Counter({value: int(count) for count, value in re.findall(r"(\d+) worth (−?\d)", text)})
    plain_cards = [CARDS[name] for name in position.stack if name != "unseen" and not CARDS[name].effect]
    values = Counter(names.signed(card.value) for card in plain_cards)
    return worth == values and count_listed(text) == len(position.stack)


def is_lost_safely(position):
    return ended(position).status == "playing" and ended(position).opponent is not None


def cannot_lose(position):
    return not can(plain(position), "end") or ended(position).status == "lost"


def starves(position):
    state = state_of(plain(position)).copy()
    state.piles = Piles([], [], [], [], [])  # With no card left, even a pirate's fight may end.
    return friday.Position(state).after("end").ending is Ending.HUNGER


def reshuffles(position):
    """Whether taking a card adds an aging card. In a fight that allows no draw, whether it would."""
    for move in ("draw", "again"):
        if can(position, move):
            return position.after(move).aging_left == position.aging_left - 1
    return not position.stack and not position.looked_at and position.aging_left > 0


def dies_of_age(position):
    for move in ("draw", "again"):
        if can(position, move):
            return position.after(move).ending is Ending.OLD_AGE
    return not position.stack and not position.looked_at and not position.aging_left


def has_cards(position):
    return bool(position.discard) or position.points is None


# Each key is the start of a sentence's template. Its check gets the position, and the values as text.
POSITION_CLAIMS = {
    "{opponent} needs {target}, and gives": lambda p, opponent, target, free, **_: (
        (fight := pirate_called(p, opponent)).target == int(target)
        and fight.free_draws_left == int(free.split()[0])
    ),
    "{opponent}, for {card}, needs": lambda p, card, target, chance, **_: (
        (fight := hazard_for(p, card)).target == int(target)
        and percent(real_cards.free_cards_win(fight)) == chance
    ),
    "For {card} you must reach": lambda p, card, target, free: (
        (fight := hazard_for(p, card)).target == int(target) and fight.free_draws_left == int(free.split()[0])
    ),
    "The next card is {card}": lambda p, card: not p.looked_at and next_cards(p) == [card],
    "The next card’s printed value": lambda p, **said: not p.looked_at and mean(p) == said["mean"],
    "The next card to look at is": lambda p, card: can(p, "again") and next_cards(p) == [card],
    "The next card to look at has": lambda p, **said: can(p, "again") and mean(p) == said["mean"],
    "The chance that it wins": lambda p, chance: percent(win_chance(p)) == chance,
    "If you draw it and do nothing more": lambda p, chance: (
        ending_wins(plain(p)) and percent(1 - win_chance(p)) == chance
    ),
    "It cannot win the fight": lambda p: not win_chance(p),
    "You hold {cards}": lambda p, **said: said["cards"] == str(cards(p.looked_at)),
    "You are {points} short, and losing to a pirate": lambda p, points: (
        short(p) == int(points) and cannot_lose(p)
    ),
    "{points} short, and there is no retreat": lambda p, points: short(p) == int(points) and cannot_lose(p),
    "Ending now loses the game": lambda p, cost, life: (
        ended(p).status == "lost" and (life_cost(p), p.life) == (int(cost), int(life))
    ),
    "Losing now costs": lambda p, cost, budget: (
        is_lost_safely(p) and (p.life - ended(p).life, short(p)) == (int(cost), int(budget))
    ),
    "Worth destroying": lambda p, **said: said["cards"] == str(cards(useless(destroyable(ended(p))))),
    "That would not rid you": lambda p: not useless(destroyable(ended(p))),
    "Ending now wins": lambda p, cost="0": ending_wins(plain(p)) and p.life - ended(p).life == int(cost),
    "Ending now costs {cost} life: fatal": lambda p, cost: (
        ended(p).status == "lost" and life_cost(p) == int(cost)
    ),
    "Ending now costs {cost} life": lambda p, cost: is_lost_safely(p) and p.life - ended(p).life == int(cost),
    "Draw at least one card": lambda p: can(p, "draw") and not can(p, "end"),
    "Draw cards to reach": lambda p, target: survives(p, "draw") and p.target == int(target),
    "Even an easy fight": lambda p: survives(p, "draw") and not can(p, "end") and not p.target,
    "Useless cards elsewhere": lambda p, **said: (
        count_listed(said["cards"]) == len(useless(p.stack + p.discard))
    ),
    "Useless cards in your stack": lambda p, count: p.life > 0 and len(useless(p.stack)) == int(count),
    "Robinson has no life to spare": lambda p: p.life == 0,
    "Cards left in the stack": lambda p, **said: stack_is(p, said["cards"]),
    "Cards before the next reshuffle, which adds": lambda p, count: (
        p.aging_left > 0 and cards_until_reshuffle(p) == int(count)
    ),
    "Cards before the next reshuffle, which kills": lambda p, count: (
        p.aging_left == 0 and cards_until_reshuffle(p) == int(count)
    ),
    "{sentence} That includes": lambda p, sentence: sentence.endswith(f": {cards_until_reshuffle(p)}."),
    "The stack and the discards are empty": lambda p: (
        not (p.stack or p.discard or p.looked_at or can(p, "draw"))
    ),
    "The stack is empty, so": lambda p: has_cards(p) and reshuffles(p),
    "The stack is empty and no aging": lambda p: has_cards(p) and dies_of_age(p),
    "The next card reshuffles, and Robinson ages": lambda p: not p.looked_at and reshuffles(p),
    "The next card reshuffles, and Robinson dies": lambda p: not p.looked_at and dies_of_age(p),
    "Looking at another card reshuffles, and Robinson ages": lambda p: can(p, "again") and reshuffles(p),
    "Looking at another card reshuffles, and Robinson dies": lambda p: can(p, "again") and dies_of_age(p),
    "No aging card is left, so a move": lambda p: (
        Ending.OLD_AGE in [p.after(m).ending for m in p.legal_moves]
    ),
    "Another card would kill": lambda p: [str(m) for m in p.legal_moves if survives(p, str(m))] == ["done"],
    "Every move here loses": lambda p: all(p.after(move).status == "lost" for move in p.legal_moves),
    "There is only one move": lambda p: len(p.legal_moves) == 1,
    "You have enough points": lambda p: ending_wins(plain(p)),
    "If the fight ended now, hunger": lambda p, **_: starves(p),
    "Hunger would kill": starves,
    "{cards} can still be used. Is": lambda p, **said: (
        said["cards"] == str(cards(usable(p))) and survives(p, "draw")
    ),
    "{cards} can still be used.": lambda p, **said: said["cards"] == str(cards(usable(p))),
    "Choose a card to use": lambda p: any(move.verb == "use" for move in p.legal_moves),
    "Drawing is not an option, so make": lambda p: not survives(p, "draw"),
    "Drawing is not an option, so end": lambda p: not survives(p, "draw") and survives(p, "end"),
    "Draw on, or lose": lambda p: survives(p, "draw") and is_lost_safely(p),
    "You need {points} more": lambda p, points: short(p) == int(points),
    "You are {points} short, with {life} life": lambda p, points, life: (
        (short(p), p.life) == (int(points), int(life)) and cannot_lose(p)
    ),
    "You are {points} short. Life spent": lambda p, points, **_: (
        short(p) == int(points)
        and is_lost_safely(p)
        and survives(p, "draw")
        and p.after("draw").life < p.life
    ),
    "You are {points} short, with {free} left": lambda p, points, free, **_: (
        (short(p), p.free_draws_left) == (int(points), int(free.split()[0]))
        and is_lost_safely(p)
        and survives(p, "draw")
        and p.after("draw").life == p.life
    ),
    "You are {points} short, and this card": lambda p, points: (
        short(p) == int(points) and survives(p, "again")
    ),
    "You may draw one more": lambda p: survives(p, "again") and p.after("again").life == p.life,
    "You may swap one more": lambda p: any(m.target and survives(p, str(m)) for m in p.legal_moves),
    "No card is left to draw": lambda p: not (p.stack or p.discard),
    "You can afford to destroy": lambda p, **said: said["cards"] == str(cards(destroyable(p))),
    "The life is paid either way": lambda p, card: (
        {str(names.with_value(n)) for n in destroyable(p)} == {card}
    ),
    "Choose cards to destroy": lambda p, budget: destroyable(p) and state_of(p).budget == int(budget),
    "You have {budget} to spend": lambda p, budget: state_of(p).budget == int(budget),
    "Nothing more can be destroyed": lambda p: not destroyable(p),
    "Is that card worth": lambda p: p.after("skip").life == p.life,
    "The last hazard of this step": lambda p: can(p, "skip"),
    "One pirate is left": lambda p: len(p.beaten_pirates) == 1,
    "You have {life} life for both": lambda p, life, **_: p.life == int(life) and not p.beaten_pirates,
}
NO_CLAIMS = (
    "That is with no ability used",
    "Which card helps",
    "Would an average card",
    "Choose a hazard",
    "Choose the pirate",
    "Choose a card to move",
)

# These checks also get the position after the move that the sentence explains.
MOVE_CLAIMS = {
    "It gains {life} life": lambda p, after, life: after.life - p.life == int(life),
    "Life is full": lambda p, after: after.life == p.life == 22,
    "It draws without costing": lambda p, after: after.chance_due and after.life == p.life,
    "It leaves you at": lambda _, after, points, target: (
        (names.signed(after.points), after.target) == (points, int(target))
    ),
    "Without it you have": lambda _, after, points, target: (
        (names.signed(after.points), after.target) == (points, int(target))
    ),
    "It leaves {budget} unspent": lambda p, _, **said: said["cards"] == str(cards(destroyable(p))),
    "It keeps your life": lambda p, after, step: (
        (after.life, after.stack, str(names.STEP_TITLES[after.step])) == (p.life, p.stack, step)
    ),
    "It sinks": lambda p, after, life, **_: p.opponent in after.beaten_pirates and after.life == int(life),
    "It wins {card}": lambda p, after, **_: after.discard.count(p.opponent) > p.discard.count(p.opponent),
    "Hunger takes": lambda p, after, cost: p.life - after.life == int(cost),
    "The next card is {card}": lambda _, after, card: next_cards(after) == [card],
    "The next card’s printed value": lambda _, after, **said: mean(after) == said["mean"],
    "It reshuffles the discards": lambda p, after: after.aging_left == p.aging_left - 1,
    "{card} stays out of the way": lambda p, after, **_: len(after.discard) == len(p.discard) + 1,
}


def check(claims, message, *positions):
    """Check a sentence by the longest key that it starts with. Return that key, or None if there is none."""
    key = max((key for key in claims if message.template.startswith(key)), key=len, default=None)
    if key:
        values = {name: str(value) for name, value in message.values.items()}
        assert claims[key](*positions, **values), (str(message), state_of(positions[0]))
    return key


def test_all_that_is_said_of_a_position_is_true():
    checked = set()
    for position in positions():
        state = state_of(position)
        said = [*nudge(state), *facts(state), offers.prompt(state), offers.outlook(state)]
        for message in filter(None, [*said, offers.reshuffle_notice(state)]):
            checked.add(key := check(POSITION_CLAIMS, message, position))
            assert key or message.template.startswith(NO_CLAIMS), message.template
            assert message.render(translator("ja")) != str(message)
    assert set(POSITION_CLAIMS) - checked == set()


def test_all_that_is_said_of_a_move_is_true():
    checked = set()
    for position in positions()[::2]:
        state = state_of(position)
        for offer in offers.offers(state):
            after = position.after(offer.move)
            is_win = offer.move.verb == "end" and ending_wins(position)
            assert offer.outcome == ("death" if after.status == "lost" else "win" if is_win else None)
            assert offer.warning or after.status != "lost"
            if offer.move.verb == "end":
                expected = {"death": "Lose the game", "win": "Win the fight", None: "Lose the fight"}
                assert str(offer.label) == expected[offer.outcome]
            if not after.ending:
                for message in move_effects(position, offer.move):
                    checked.add(
                        check(MOVE_CLAIMS, message, position, after)
                        or check(POSITION_CLAIMS, message, position)
                    )
    assert set(MOVE_CLAIMS) - checked == set()


def test_the_counting_aids_are_exact():
    for position in positions():
        state = state_of(position)
        can_draw = not position.looked_at and (survives(position, "draw") or survives(position, "again"))
        if position.looked_at:
            assert odds.next_draw(state) == {}
        elif can_draw:
            assert odds.next_draw(state) == {name: chance for chance, name, *_ in deal(drawing(position))}
        assert odds.next_card_wins(state) == (win_chance(position) if can_draw else None)
