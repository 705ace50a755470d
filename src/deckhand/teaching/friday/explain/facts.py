"""Writes the second hint: exact facts about the position, which need no coach."""

from collections import Counter
from collections.abc import Iterator

from deckhand.friday import odds, preview
from deckhand.friday.cards import CARDS, HAZARDS, PIRATES, STEPS
from deckhand.friday.display import names, offers
from deckhand.friday.legality import must_draw_first, refusal
from deckhand.friday.moves import AGAIN, END
from deckhand.friday.state import Ending, Phase, State
from deckhand.messages import Message
from deckhand.teaching.friday.explain.formatting import (
    cards,
    decimal,
    free_cards,
    is_useless,
    listed,
    percent,
)

_HIGHEST_VALUE = max(card.value for card in CARDS.values())


def facts(state: State) -> list[Message]:
    """Return the sentences of the hint, for a position in which a move is due."""
    found: list[Message] = []
    if state.phase is Phase.CHOOSE:
        found += (opponent_odds(state, name) for name in dict.fromkeys(state.opponents))
        if state.offered:
            found.append(Message("That is with no ability used, and stopping as soon as you can win."))
    elif state.phase is Phase.DESTROY:
        found += _destroying(state)
    elif state.phase is Phase.SORT:
        found += [*_sorting(state), *_ending_now(state)]
    else:
        found += [*next_card_odds(state), *_ending_now(state)]
    return [*found, *_stack(state), _next_reshuffle(state)]


def hazard_value(state: State, name: str) -> int:
    """Return the points that a hazard needs in the current step."""
    return HAZARDS[name].values[STEPS.index(state.step)]


def opponent_odds(state: State, name: str) -> Message:
    """Say what an opponent needs and, for a hazard, how likely its free cards are to beat it."""
    if name in PIRATES:
        return Message(
            "{opponent} needs {target}, and gives {free}. {rule}",
            opponent=names.opponent_title(name),
            target=state.pirate_value(name),
            free=free_cards(state.pirate_free_cards(name)),
            rule=names.pirate_sentence(name),
        )
    return Message(
        "{opponent}, for {card}, needs {target}: the chance of winning with its free cards alone is "
        "{chance}.",
        opponent=names.opponent_title(name),
        card=names.with_value(name),
        target=hazard_value(state, name),
        chance=percent(odds.free_cards_win(state, name)),
    )


def next_card_value(state: State) -> Iterator[Message]:
    """Name the next card if it is known, or else give its mean value."""
    chances = odds.next_draw(state)
    if len(chances) == 1:
        yield Message("The next card is {card}.", card=names.with_value(next(iter(chances))))
    elif (mean := odds.mean_value(chances)) is not None:
        yield Message("The next card’s printed value is {mean} on average.", mean=decimal(mean, sign=True))


def next_card_odds(state: State) -> Iterator[Message]:
    """Say what the next card is worth, and how likely it is to win the fight or to spoil a win."""
    yield from next_card_value(state)
    if (wins := odds.next_card_wins(state)) is None:
        return
    if preview.ending_wins(state) and not must_draw_first(state):
        if wins < 1:
            yield Message(
                "If you draw it and do nothing more, the chance that it spoils the win is {chance}.",
                chance=percent(1 - wins),
            )
    elif wins:
        yield Message(
            "The chance that it wins the fight by its value alone is {chance}.", chance=percent(wins)
        )
    elif state.current_fight.shortfall <= _HIGHEST_VALUE:
        yield Message("It cannot win the fight by its value alone.")


def price_of_losing(state: State) -> Message:
    """Say what a defeat that Robinson survives costs, and how much it lets the player destroy."""
    after = preview.after(state, END)
    return Message(
        "Losing now costs {cost} life, and gives {budget} to spend on destroying.",
        cost=state.life - after.life,
        budget=after.budget,
    )


def _sorting(state: State) -> Iterator[Message]:
    yield Message("You hold {cards}. Those that you put back are drawn next.", cards=cards(state.looked_at))
    if refusal(state, AGAIN):
        return
    if notice := offers.reshuffle_notice(state):
        yield notice
    chances = odds.next_card(state.piles)
    if len(chances) == 1:
        yield Message("The next card to look at is {card}.", card=names.with_value(next(iter(chances))))
    elif (mean := odds.mean_value(chances)) is not None:
        yield Message(
            "The next card to look at has a printed value of {mean} on average.",
            mean=decimal(mean, sign=True),
        )


def _ending_now(state: State) -> Iterator[Message]:
    if must_draw_first(state):
        return
    fight, death = state.current_fight, preview.death(state, END)
    if fight.is_pirate and fight.shortfall:
        yield Message(
            "You are {points} short, and losing to a pirate loses the game.", points=fight.shortfall
        )
    elif death is Ending.HUNGER and not fight.shortfall:
        yield Message(
            "Ending now loses the game: hunger takes {cost} life before the points count, and you have "
            "{life}.",
            cost=fight.hunger,
            life=state.life,
        )
    elif death:
        yield Message(
            "Ending now loses the game: it costs {cost} life, and you have {life}.",
            cost=fight.shortfall + fight.hunger,
            life=state.life,
        )
    elif fight.shortfall:
        yield price_of_losing(state)
        budget = preview.after(state, END).budget
        affordable = [
            table_card.name
            for table_card in fight.face_up
            if is_useless(table_card.name) and table_card.destroy_cost <= budget
        ]
        if affordable:
            yield Message("Worth destroying on this table: {cards}.", cards=cards(affordable))
        else:
            yield Message("That would not rid you of any useless card.")
    elif fight.hunger:
        yield Message("Ending now wins, and hunger takes {cost} life.", cost=fight.hunger)


def _destroying(state: State) -> Iterator[Message]:
    piles = state.piles
    if state.budget:
        yield Message("You have {budget} to spend, and what you don’t spend is lost.", budget=state.budget)
    useless = [name for name in piles.seen_in_stack + piles.discard if is_useless(name)]
    if useless or piles.unseen:
        yield Message("Useless cards elsewhere in your deck: {cards}.", cards=cards(useless, *_unseen(state)))


def _unseen(state: State) -> list[Message]:
    count = len(state.piles.unseen)
    return [Message("{count} unseen (aging)", count=count)] if count else []


def _stack(state: State) -> Iterator[Message]:
    """Count the stack by value. Cards with an aging effect are named, as their value of 0 would mislead."""
    seen = state.piles.seen_in_stack
    values = Counter(CARDS[name].value for name in seen if not CARDS[name].effect)
    parts = [
        Message("{count} worth {value}", count=count, value=names.signed(value))
        for value, count in sorted(values.items(), reverse=True)
    ]
    with_effect = sorted(name for name in seen if CARDS[name].effect)
    parts += (cards([name] * count) for name, count in Counter(with_effect).items())
    if parts := parts + _unseen(state):
        yield Message("Cards left in the stack: {cards}.", cards=listed(parts))


def _next_reshuffle(state: State) -> Message:
    """Say how many cards can be drawn before the next reshuffle, and what that reshuffle does."""
    piles = state.piles
    if count := piles.stack_size + len(state.looked_at):
        if piles.aging_stack:
            sentence = Message(
                "Cards before the next reshuffle, which adds an aging card: {count}.", count=count
            )
        else:
            sentence = Message("Cards before the next reshuffle, which kills Robinson: {count}.", count=count)
        if state.looked_at:
            return Message("{sentence} That includes all that you hold.", sentence=sentence)
        return sentence
    # After a defeat, the table's cards join the discards before the next draw.
    if not piles.discard and not (state.phase is Phase.DESTROY and state.current_fight.face_up):
        return Message("The stack and the discards are empty, so there is no card to draw.")
    if piles.aging_stack:
        return Message("The stack is empty, so the next card needs a reshuffle, which adds an aging card.")
    return Message("The stack is empty and no aging card is left, so the next card kills Robinson.")
