"""The moves on offer, in words: what to do now, what it costs, and what to ask about first."""

from dataclasses import dataclass

from deckhand.friday import names, turn
from deckhand.friday.cards import CARDS, PIRATES, Ability, Step
from deckhand.friday.legality import acting_as, legal_moves
from deckhand.friday.moves import END, Move
from deckhand.friday.state import Ending, Phase, State
from deckhand.records.phrase import Phrase

_FATAL = {
    Ending.HAZARD: Phrase("Robinson has too little life to pay for this defeat. The game will be lost."),
    Ending.HUNGER: Phrase("Robinson has too little life to pay for his hunger. The game will be lost."),
    Ending.OLD_AGE: Phrase(
        "This needs a reshuffle, and no aging card is left. Robinson will die of old age."
    ),
    Ending.PIRATE: Phrase("The pirate is not beaten. The game will be lost."),
}


@dataclass(frozen=True)
class Offer:
    move: Move
    label: Phrase
    warning: Phrase | None
    """Why the player is asked before this move is made."""


def offers(state: State) -> list[Offer]:
    moves = legal_moves(state)
    return [Offer(move, label(state, move), _warning(state, move, moves)) for move in moves]


def _warning(state: State, move: Move, moves: list[Move]) -> Phrase | None:
    if (move == END or state.piles.must_reshuffle or not state.piles.has_card) and (
        fatal := _fatality(state, move)
    ):
        return fatal
    if move == END and state.life < state.most_life:
        uses = (other for other in moves if other.verb == "use")
        if any(acting_as(state.current_fight, use).ability is Ability.LIFE for use in uses):
            return Phrase("A card on the table can still give you life.")
    return None


def _fatality(state: State, move: Move) -> Phrase | None:
    after = state.copy()
    turn.advance(after, move)
    return _FATAL.get(after.ending) if after.ending else None


def label(state: State, move: Move, *, is_numbered: bool = True) -> Phrase:
    """Numbers tell equal cards apart while there is still a choice between them."""
    match move:
        case Move("fight", (name,)) if name in PIRATES:
            return Phrase("Fight {opponent}", opponent=names.opponent_title(name))
        case Move("fight", (name,)):
            return Phrase(
                "Fight {opponent} for {card}",
                opponent=names.opponent_title(name),
                card=names.with_value(name),
            )
        case Move("skip"):
            return Phrase("Skip this hazard")
        case Move("draw"):
            cost = state.current_fight.draw_cost
            return Phrase("Draw for {cost} life", cost=cost) if cost else Phrase("Draw a free card")
        case Move("use"):
            return _use_label(state, move, is_numbered)
        case Move("again", target=int(number)):
            return Phrase("Swap {card}", card=_on_table(state, number, is_numbered))
        case Move("again"):
            return _again_label(state)
        case Move("order", kept):
            return _order_label(state, kept)
        case Move("end"):
            return Phrase("Lose the fight") if state.current_fight.shortfall else Phrase("Win the fight")
        case Move("destroy", card=int(number)):
            return Phrase("Destroy {card}", card=_on_table(state, number, is_numbered))
        case Move("done"):
            return Phrase("Finish") if state.phase is Phase.DESTROY else Phrase("No, thanks")
    return Phrase("Resign")


def _on_table(state: State, number: int, is_numbered: bool) -> Phrase:
    name = state.current_fight.table[number].name
    return names.numbered(number, name) if is_numbered else names.with_value(name)


def _use_label(state: State, move: Move, is_numbered: bool) -> Phrase:
    assert move.card is not None
    power = names.power_label(acting_as(state.current_fight, move))
    assert power is not None
    if move.copied is not None:
        power = Phrase("copy {card}, {power}", card=_on_table(state, move.copied, is_numbered), power=power)
    used = Phrase("{card}: {power}", card=_on_table(state, move.card, is_numbered), power=power)
    if move.target is None:
        return used
    return Phrase("{use} → {target}", use=used, target=_on_table(state, move.target, is_numbered))


def _again_label(state: State) -> Phrase:
    assert state.ongoing is not None
    if state.ongoing.ability is Ability.SORT:
        return Phrase("Look at another")
    if state.ongoing.ability is Ability.BELOW:
        return Phrase("Draw a replacement")
    return Phrase("Draw the second card")


def _order_label(state: State, kept: tuple[str, ...]) -> Phrase:
    left = state.looked_at[:]
    for name in kept:
        left.remove(name)
    if not kept:
        return Phrase("Discard {card}", card=names.with_value(left[0]))
    order = names.with_value(kept[0])
    for name in kept[1:]:
        order = Phrase("{first}, then {next}", first=order, next=names.with_value(name))
    if left:
        return Phrase("Put back {cards}; discard {card}", cards=order, card=names.with_value(left[0]))
    return Phrase("Put back {cards}", cards=order)


def prompt(state: State) -> Phrase | None:
    """The question that the table is asking."""
    match state.phase:
        case Phase.HAZARDS if len(state.hazard_stack) == 1:
            return Phrase("Turn up the last hazard, and choose it here.")
        case Phase.HAZARDS:
            return Phrase("Turn up two hazards, and choose them here by their lower halves.")
        case Phase.CARD:
            return Phrase("Which card did you turn up?")
        case Phase.CHOOSE if state.step is Step.PIRATES:
            if len(state.opponents) == 1:
                return Phrase("One pirate is left between Robinson and home.")
            return Phrase("Choose the pirate to fight first.")
        case Phase.CHOOSE if len(state.offered) == 1:
            return Phrase("The last hazard of this step: fight it or skip it.")
        case Phase.CHOOSE:
            return Phrase("Choose a hazard. Beat it, and its lower half joins your cards.")
        case Phase.FIGHT:
            return _fight_prompt(state)
        case Phase.AGAIN:
            return _again_prompt(state)
        case Phase.SORT:
            return Phrase("Choose a card to move it to the top. You may discard one.")
        case Phase.DESTROY:
            return Phrase(
                "Choose cards to destroy for good. You have {budget} to spend: 1 a card, 2 an aging card.",
                budget=state.budget,
            )
    return None


def _fight_prompt(state: State) -> Phrase:
    fight = state.current_fight
    if not state.piles.has_card:
        return Phrase("No card is left to draw.")
    if not fight.arrivals and not fight.target:
        return Phrase("Even an easy fight needs one card.")
    if not fight.arrivals:
        return Phrase("Draw cards to reach {target}.", target=fight.target)
    if any(CARDS[lying.name].ability and not lying.used for lying in fight.face_up):
        return Phrase("Choose a card to use its ability, or go on.")
    if not fight.shortfall:
        return Phrase("You have enough points.")
    if fight.is_pirate:
        return Phrase("You need {points} more.", points=fight.shortfall)
    return Phrase("Draw on, or lose and destroy weak cards.")


def _again_prompt(state: State) -> Phrase:
    assert state.ongoing is not None
    if state.ongoing.ability is Ability.EXCHANGE:
        return Phrase("You may swap one more card.")
    return Phrase("You may draw one more card at no cost.")


def outlook(state: State) -> Phrase | None:
    """What ending the fight now would cost."""
    if state.phase not in (Phase.FIGHT, Phase.AGAIN, Phase.SORT, Phase.CARD):
        return None
    fight = state.current_fight
    if fight.is_pirate and fight.shortfall:
        return Phrase("{points} short, and there is no retreat", points=fight.shortfall)
    cost = fight.hunger + fight.shortfall
    if cost > state.life:
        return Phrase("Ending now costs {cost} life: fatal", cost=cost)
    if fight.shortfall:
        return Phrase("Ending now costs {cost} life", cost=cost)
    if not fight.arrivals:
        return Phrase("Draw at least one card")
    return Phrase("Ending now wins, for {cost} life", cost=cost) if cost else Phrase("Ending now wins")


def reshuffle_notice(state: State) -> Phrase | None:
    if not state.piles.must_reshuffle or state.phase is Phase.OVER:
        return None
    if state.piles.aging_stack:
        return Phrase("The next card reshuffles, and Robinson ages.")
    return Phrase("The next card reshuffles, and Robinson dies of old age.")
