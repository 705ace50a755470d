"""What cards are called on screen, and the sentence with which each explains itself."""

from deckhand.friday.cards import CARDS, HAZARDS, PIRATES, Ability, Card, Effect, Special, Step
from deckhand.records.phrase import Phrase

_TITLES = {
    "distracted": Phrase("Distracted"),
    "weak": Phrase("Weak"),
    "focused": Phrase("Focused"),
    "genius": Phrase("Genius"),
    "eating": Phrase("Eating"),
    "aging-1": Phrase("Forgetful"),
    "aging-2": Phrase("Foolish"),
    "aging-3": Phrase("Very Stupid"),
    "aging-4": Phrase("Frail"),
    "aging-5": Phrase("Worn Out"),
    "hungry": Phrase("Hungry"),
    "very-hungry": Phrase("Very Hungry"),
    "scared": Phrase("Scared"),
    "very-tired": Phrase("Very Tired"),
    "books": Phrase("Books"),
    "deception": Phrase("Deception"),
    "equipment": Phrase("Equipment"),
    "experience": Phrase("Experience"),
    "food": Phrase("Food"),
    "mimicry": Phrase("Mimicry"),
    "realization": Phrase("Realization"),
    "repeat": Phrase("Repeat"),
    "strategy": Phrase("Strategy"),
    "vision": Phrase("Vision"),
    "weapon": Phrase("Weapon"),
}

_OPPONENTS = {
    "raft": Phrase("Raft to the Wreck"),
    "exploring": Phrase("Exploring"),
    "further": Phrase("Exploring Further"),
    "animals": Phrase("Wild Animals"),
    "cannibals": Phrase("Cannibals"),
    "pirate-20": Phrase("Sea Sparrow"),
    "pirate-25": Phrase("Black Gull"),
    "pirate-30": Phrase("Red Marlin"),
    "pirate-35": Phrase("Iron Shark"),
    "pirate-40": Phrase("Dread Crown"),
    "pirate-16": Phrase("Gold Magpie"),
    "pirate-22": Phrase("Half Moon"),
    "pirate-52": Phrase("Wolf Fleet"),
    "pirate-aging": Phrase("Grey Ghost"),
    "pirate-hazards": Phrase("Kraken"),
}

STEP_TITLES = {
    Step.GREEN: Phrase("Green step"),
    Step.YELLOW: Phrase("Yellow step"),
    Step.RED: Phrase("Red step"),
    Step.PIRATES: Phrase("Pirates"),
}

# A label that fits on the card, and the sentence behind it, by ability or effect and its amount.
_POWERS: dict[tuple[Ability | Effect | None, int], tuple[Phrase, Phrase]] = {
    (Ability.LIFE, 1): (Phrase("+1 life"), Phrase("Gain 1 life.")),
    (Ability.LIFE, 2): (Phrase("+2 life"), Phrase("Gain 2 life.")),
    (Ability.CARDS, 1): (Phrase("+1 card"), Phrase("Draw one more card at no cost.")),
    (Ability.CARDS, 2): (Phrase("+2 cards"), Phrase("Draw up to two more cards at no cost.")),
    (Ability.DESTROY, 1): (
        Phrase("Destroy"),
        Phrase("Turn another card face down: it stops counting, and leaves the game after this fight."),
    ),
    (Ability.DOUBLE, 1): (Phrase("Double"), Phrase("Double the value of another card.")),
    (Ability.COPY, 1): (Phrase("Copy"), Phrase("Use the ability of another card, even a used one.")),
    (Ability.STEP, 1): (
        Phrase("Step −1"),
        Phrase("Fight the hazard one step lower; it does nothing in the green step or against pirates."),
    ),
    (Ability.SORT, 1): (
        Phrase("Sort"),
        Phrase("Look at up to three cards of the stack, discard one if you like, and put the rest back."),
    ),
    (Ability.EXCHANGE, 1): (Phrase("Swap"), Phrase("Discard another card and draw a new one in its place.")),
    (Ability.EXCHANGE, 2): (
        Phrase("Swap ×2"),
        Phrase("Discard another card and draw a new one in its place, up to twice."),
    ),
    (Ability.BELOW, 1): (
        Phrase("Put below"),
        Phrase("Put another card under the stack; if it was a free card, you may draw a replacement."),
    ),
    (Effect.HUNGER, 1): (Phrase("−1 life"), Phrase("Costs 1 life when the fight ends, won or lost.")),
    (Effect.HUNGER, 2): (Phrase("−2 life"), Phrase("Costs 2 life when the fight ends, won or lost.")),
    (Effect.HIGHEST_ZERO, 1): (
        Phrase("Best = 0"),
        Phrase("Your highest card counts 0 while this lies face up."),
    ),
    (Effect.STOP, 1): (Phrase("Stop"), Phrase("No more free draws while this lies among the free cards.")),
}

_SPECIALS = {
    None: Phrase("No tricks: reach its value to sink it."),
    Special.COSTLY_CARDS: Phrase("Each paid card costs 2 life."),
    Special.HALF_COUNT: Phrase("Only half of your cards count, and aging cards always do."),
    Special.PLUS_ONE: Phrase("Each card on the table counts 1 more."),
    Special.AGING: Phrase("It is worth 2 for each aging card that Robinson has ever gained."),
    Special.HAZARDS: Phrase("It has the red values and the free cards of all unbeaten hazards."),
}


def family(name: str) -> str:
    """A knowledge card's name without its value."""
    return name[:-1] if name in HAZARDS else name


def title(name: str) -> Phrase:
    return _TITLES[family(name)]


def with_value(name: str) -> Phrase:
    return Phrase("{card} ({value})", card=title(name), value=signed(CARDS[name].value))


def numbered(number: int, name: str) -> Phrase:
    return Phrase("#{number} {card}", number=number, card=with_value(name))


def opponent_title(name: str) -> Phrase:
    return _OPPONENTS[name if name in PIRATES else HAZARDS[name].kind]


def power_label(card: Card) -> Phrase | None:
    power = _POWERS.get((card.ability or card.effect, card.amount))
    return power[0] if power else None


def sentence(card: Card) -> Phrase:
    if power := _POWERS.get((card.ability or card.effect, card.amount)):
        return power[1]
    if card.aging:
        return Phrase("An aging card: it counts {value}, and costs 2 to destroy.", value=signed(card.value))
    return Phrase("It counts {value} and has no ability.", value=signed(card.value))


def pirate_sentence(name: str) -> Phrase:
    return _SPECIALS[PIRATES[name].special]


def signed(number: int) -> str:
    return str(number).replace("-", "−")
