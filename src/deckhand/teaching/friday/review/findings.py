"""Groups a game's errors by habit, and says in a sentence what the player did."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from deckhand.friday.cards import HAZARDS, Ability, Step
from deckhand.friday.display import names
from deckhand.friday.moves import DRAW, END, SKIP, Move
from deckhand.messages import Message
from deckhand.teaching.friday.evaluation.cost import most_life
from deckhand.teaching.friday.evaluation.moves import ability_of, target_of
from deckhand.teaching.friday.explain.formatting import decimal
from deckhand.teaching.friday.explain.habits import HABIT_TITLES, Habit, classify
from deckhand.teaching.friday.review.judging import JudgedMove

_MOST_NAMED = 2
_STILL_OPEN = 0.1
"""The chance of winning below which a position makes a poor example."""

_ABILITIES = {
    Ability.LIFE: Message("healing"),
    Ability.CARDS: Message("extra cards"),
    Ability.DESTROY: Message("a destroy"),
    Ability.DOUBLE: Message("a double"),
    Ability.STEP: Message("a lower step"),
    Ability.SORT: Message("a sort"),
    Ability.EXCHANGE: Message("a swap"),
    Ability.BELOW: Message("a put-below"),
}


@dataclass(frozen=True)
class Finding:
    """The errors of one kind in one game. In a single turn they are a slip, and in several a habit."""

    habit: Habit
    moves: list[JudgedMove]

    @property
    def title(self) -> Message:
        title = HABIT_TITLES[self.habit]
        return title if self.count > 1 else Message("One slip: {title}", title=title)

    @property
    def cost(self) -> float:
        return sum(judged.cost for judged in self.moves)

    @property
    def count(self) -> int:
        """The number of turns in which it happened. One decision that is repeated in a fight counts once."""
        return len({judged.turn for judged in self.moves})

    @property
    def by_clarity(self) -> list[JudgedMove]:
        """The moves, clearest first: costly, typical, on a small table, and in a game that is still open."""

        at_pirates = sum(judged.cost for judged in self.moves if judged.position.step is Step.PIRATES)

        def clarity(judged: JudgedMove) -> tuple[bool, bool, float]:
            is_with_most = (judged.position.step is Step.PIRATES) == (at_pirates > self.cost / 2)
            is_typical = classify(judged.position, judged.played.move, judged.best.move) is self.habit
            weight = (2 if is_typical else 1) / (1 + len(judged.position.table) / 10)
            return judged.best.win >= _STILL_OPEN, is_with_most, weight * judged.cost

        return sorted(self.moves, key=clarity, reverse=True)

    @property
    def sentence(self) -> Message:
        """What the player did, how often, and what it cost. A total could be more life than a game has."""
        life = decimal(min(self.cost / self.count, most_life(self.moves[0].position)))
        if len(self.moves) == 1:
            return Message("{what} That cost about {life} life.", what=_what(self), life=life)
        if self.count == 1:
            return Message(
                "{what} Together, {moves} moves cost about {life} life.",
                what=_what(self),
                moves=len(self.moves),
                life=life,
            )
        return Message("{what} That cost about {life} life each time.", what=_what(self), life=life)


def in_fights(count: int) -> Message:
    return Message("one fight") if count == 1 else Message("{count} fights", count=count)


def find_habits(moves: Iterable[JudgedMove]) -> list[Finding]:
    """Return the habits that these moves show, costliest first."""
    by_habit = defaultdict(list)
    for judged in moves:
        if judged.habit:
            by_habit[judged.habit].append(judged)
    return sorted((Finding(*item) for item in by_habit.items()), key=lambda finding: -finding.cost)


def _what(finding: Finding) -> Message:
    """Say what was done. The sentence is as specific as is true of every one of the moves."""
    moves, count = finding.moves, finding.count
    fights = in_fights(count)
    match finding.habit:
        case Habit.WRONG_HAZARD:
            return _wrong_fights(moves, count)
        case Habit.OVERPAYING if all(judged.position.draw_cost for judged in moves):
            return Message("In {fights} you paid for cards when it was better to lose.", fights=fights)
        case Habit.OVERPAYING:
            return Message("In {fights} you drew on when it was better to stop and lose.", fights=fights)
        case Habit.GIVING_UP:
            return Message("You gave up {fights} when it was better to play for the win.", fights=fights)
        case Habit.OVERDRAWING:
            return Message("In {fights} you had enough points, and still drew more cards.", fights=fights)
        case Habit.STOPPING_EARLY:
            return Message("You ended {fights} while another card was worth drawing.", fights=fights)
        case Habit.KEEPING_BAD_CARDS:
            return Message(
                "After losing {fights} you kept cards that you could have destroyed, such as {card}.",
                fights=fights,
                card=_advised_card(finding),
            )
        case Habit.UNCLAIMED_LIFE if any(judged.played.move != END for judged in moves):
            return Message("In {fights} you played on, and never took the life on the table.", fights=fights)
        case Habit.UNCLAIMED_LIFE:
            return Message("You ended {fights} without taking the life on the table.", fights=fights)
        case Habit.UNUSED_ABILITY:
            return _unused(moves, fights)
        case Habit.MISTIMED_ABILITY:
            return _mistimed(moves, fights)
        case Habit.WRONG_TARGET:
            return _wrong_targets(moves, fights)
        case Habit.NOT_REUSING:
            return Message(
                "In {fights} you left a spent card on the table, such as {card}, when it was better to send "
                "it back for another use.",
                fights=fights,
                card=_advised_card(finding),
            )


def _advised_card(finding: Finding) -> Message:
    clearest = finding.by_clarity[0]
    target = target_of(clearest.position, clearest.best.move)
    assert target
    return names.with_value(target.name)


def _wrong_fights(moves: list[JudgedMove], count: int) -> Message:
    times = {1: Message("once"), 2: Message("twice")}.get(count, Message("{count} times", count=count))
    if all(judged.position.step is Step.PIRATES for judged in moves):
        return Message("You fought the two pirates in the wrong order.")
    if all(judged.played.move == SKIP for judged in moves):
        return Message("You skipped a hazard worth fighting {times}.", times=times)
    if all(judged.best.move == SKIP for judged in moves):
        return Message("You fought a hazard better skipped {times}.", times=times)
    needs = [(_needs(judged.played.move), _needs(judged.best.move)) for judged in moves]
    if all(played and best and played < best for played, best in needs):
        return Message("You chose the easier hazard {times} when the harder one was better.", times=times)
    if all(played and best and played > best for played, best in needs):
        return Message("You chose the harder hazard {times} when the easier one was better.", times=times)
    return Message("You chose the wrong fight {times}.", times=times)


def _needs(move: Move) -> tuple[int, ...]:
    """Return the values of the hazard that a move fights. There are none for a skip or a pirate."""
    return HAZARDS[move.names[0]].values if move.names and move.names[0] in HAZARDS else ()


def _unused(moves: list[JudgedMove], fights: Message) -> Message:
    abilities = _abilities((judged, judged.best.move) for judged in moves)
    if all(judged.best.move.verb == "use" for judged in moves):
        return Message("You ended {fights} with {abilities} unused.", fights=fights, abilities=abilities)
    return Message(
        "In {fights} you did not make full use of {abilities}.", fights=fights, abilities=abilities
    )


def _mistimed(moves: list[JudgedMove], fights: Message) -> Message:
    if all(judged.played.move == DRAW for judged in moves):
        abilities = _abilities((judged, judged.best.move) for judged in moves)
        return Message(
            "In {fights} you drew a card when {abilities} should have come first.",
            fights=fights,
            abilities=abilities,
        )
    abilities = _abilities(
        (judged, judged.best.move if judged.played.move == DRAW else judged.played.move) for judged in moves
    )
    if all(judged.best.move == DRAW for judged in moves):
        return Message("In {fights} you used {abilities} too early.", fights=fights, abilities=abilities)
    return Message(
        "In {fights} you chose the wrong moment for {abilities}.", fights=fights, abilities=abilities
    )


def _wrong_targets(moves: list[JudgedMove], fights: Message) -> Message:
    verbs = {judged.played.move.verb for judged in moves}
    if verbs == {"destroy"}:
        return Message("After losing {fights} you destroyed the wrong card.", fights=fights)
    if verbs == {"order"}:
        return Message("In {fights} you sorted the cards badly.", fights=fights)
    if verbs <= {"use", "again"}:
        abilities = _abilities((judged, judged.played.move) for judged in moves)
        return Message(
            "In {fights} you picked the wrong card for {abilities}.", fights=fights, abilities=abilities
        )
    return Message(
        "In {fights} you picked the wrong card to destroy, to sort or for an ability.", fights=fights
    )


def _abilities(moves: Iterable[tuple[JudgedMove, Move]]) -> Message:
    """Name the abilities that these moves use, costliest first. Of many, only the first is named."""
    costs: defaultdict[Ability, float] = defaultdict(float)
    for judged, move in moves:
        if ability := ability_of(judged.position, move):
            costs[ability] += judged.cost
    first, *others = (_ABILITIES[ability] for ability in sorted(costs, key=lambda ability: -costs[ability]))
    if not others:
        return first
    last = others[0] if len(costs) <= _MOST_NAMED else Message("another ability")
    return Message("{first} or {last}", first=first, last=last)
