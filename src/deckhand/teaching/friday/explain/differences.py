"""Finds what differs between the playouts of two moves, and words it. `reasons` adds the figures.

Each `Measure` is one figure of the playouts, with a sentence for the move that does better on it and one
for the move that does worse. Of the measures that clearly differ, the one worth most is the reason.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from deckhand.friday.cards import CARDS, HAZARDS, Ability, Step
from deckhand.friday.display import names
from deckhand.friday.moves import END, Move
from deckhand.friday.position import Position
from deckhand.messages import Message
from deckhand.teaching.friday.evaluation.moves import ability_of, destroyed_by, opponent_after, sent_back_by
from deckhand.teaching.friday.evaluation.playouts import (
    THIS_TURN,
    THREE_TURNS,
    TO_THE_END,
    Outlook,
    horizon,
    play_out,
)
from deckhand.teaching.friday.explain.formatting import about, decimal, is_useless

_SPANS = {
    THIS_TURN: Message("in this turn"),
    THREE_TURNS: Message("within three turns"),
    TO_THE_END: Message("in the rest of the game"),
}


@dataclass(frozen=True)
class Measure:
    """A figure of the playouts, and what to say when a move does better on it, or worse."""

    title: Message
    read: Callable[[Outlook], float]
    worth: float
    """Roughly what one more is worth in life. It only decides which difference is named, never a cost."""
    least: float
    """A smaller difference may be noise."""
    advantage: Message
    drawback: Message
    show: Callable[[float], str] = decimal


@dataclass(frozen=True)
class Difference:
    """What the better of two moves gains: a sentence for each move, and the figures that show it."""

    advantage: Message
    drawback: Message
    title: Message
    better: str
    worse: str
    worth: float


def difference(position: Position, better: Move, worse: Move) -> Difference | None:
    """Return what best tells two moves apart, in this turn or later, or None if nothing clear does."""
    # Which pirate comes first shows only once both are fought.
    is_about_both = position.step is Step.PIRATES and position.opponent is None
    soon = None if is_about_both else difference_within(THIS_TURN, position, better, worse)
    if soon:
        price = difference_within(THIS_TURN, position, worse, better)
        if not price or soon.worth > price.worth:
            return soon
    return difference_within(horizon(position), position, better, worse) or soon


@lru_cache(maxsize=8)
def difference_within(turns: int, position: Position, better: Move, worse: Move) -> Difference | None:
    """Return the largest gain within so many turns that shows in each half of the playouts."""
    half = 1 if turns == THIS_TURN else 2
    whole, *halves = (
        (play_out(position, better, turns, batches), play_out(position, worse, turns, batches))
        for batches in (range(2 * half), range(half), range(half, 2 * half))
    )
    found = []
    for measure in _Pair(position, better, worse, turns, *whole).measures():
        sign, ours, theirs = 1 if measure.worth > 0 else -1, *map(measure.read, whole)
        gains = (sign * (measure.read(one) - measure.read(other)) for one, other in halves)
        if sign * (ours - theirs) >= measure.least and min(gains) >= measure.least / 2:
            title = measure.title
            if "when" not in measure.drawback.values:
                title = Message("{measure} {when}", measure=title, when=_SPANS[turns])
            figures = measure.show(ours), measure.show(theirs)
            worth = measure.worth * (ours - theirs)
            found.append(Difference(measure.advantage, measure.drawback, title, *figures, worth))
    return max(found, key=lambda one: one.worth, default=None)


@dataclass(frozen=True)
class _Pair:
    """Two moves with their playouts. `ours` are those of the better one."""

    position: Position
    better: Move
    worse: Move
    turns: int
    ours: Outlook
    theirs: Outlook

    def measures(self) -> Iterator[Measure]:
        yield self._survival()
        if self.ours.died > self.theirs.died + 0.1:
            return  # What is gained by dying more often is no gain.
        yield self._life()
        yield from self._reuse()
        # After the last fight, the deck no longer matters.
        if self.turns != TO_THE_END and not self.position.beaten_pirates:
            yield from self._reward() if self.turns == THIS_TURN else [self._cards_won()]
            yield from self._destroying()
            yield self._reshuffles()
            yield from self._stack()

    @property
    def _when(self) -> Message:
        return _SPANS[self.turns]

    def _more(self, read: Callable[[Outlook], float]) -> float:
        return read(self.ours) - read(self.theirs)

    def _survival(self) -> Measure:
        return Measure(
            Message("Risk of losing the game"),
            lambda outlook: outlook.died,
            worth=-15,
            least=0.06 if self.turns == TO_THE_END else 0.09,
            advantage=Message("It lowers the risk of losing the game {when}.", when=self._when),
            drawback=Message("It raises the risk of losing the game {when}.", when=self._when),
            show=_share,
        )

    def _life(self) -> Measure:
        saved, healed = self.ours.life - self.theirs.life, self.ours.healed - self.theirs.healed
        least, life = 0.4 if self.turns == THIS_TURN else 0.6, about(abs(saved))
        measure = Measure(
            Message("Change in life"),
            lambda outlook: outlook.life - self.position.life,
            worth=1,
            least=least,
            advantage=Message("It saves about {life} life {when}.", life=life, when=self._when),
            drawback=Message("It costs about {life} more life {when}.", life=life, when=self._when),
            show=partial(decimal, sign=True),
        )
        if saved < least or healed < max(least, 0.7 * saved):
            return measure
        advantage = Message("It heals about {life} more life {when}.", life=about(healed), when=self._when)
        if healer := self._sought_healer():
            advantage = Message("It goes after {helper}, to heal.", helper=names.with_value(healer))
        return replace(
            measure,
            title=Message("Life healed"),
            read=lambda outlook: outlook.healed,
            worth=saved / healed,
            show=decimal,
            advantage=advantage,
            drawback=Message("It passes up about {life} life of healing.", life=about(healed)),
        )

    def _sought_healer(self) -> str | None:
        """Return a healing card that the better move draws in this turn, and the other seldom does."""
        if self.turns != THIS_TURN or ability_of(self.position, self.better) is Ability.LIFE:
            return None
        healers = (name for name in self.ours.drawn if name in CARDS and CARDS[name].ability is Ability.LIFE)
        more = {name: self._more(_count("drawn", name)) for name in healers}
        return max((name for name in more if more[name] >= 0.3), key=more.__getitem__, default=None)

    def _reuse(self) -> Iterator[Measure]:
        spent, other = (sent_back_by(self.position, move) for move in (self.better, self.worse))
        if spent and spent.used and not (other and other.name == spent.name):
            card = names.with_value(spent.name)
            yield Measure(
                Message("Uses of {card}", card=card),
                _count("used", spent.name),
                worth=4,
                least=0.25,
                advantage=Message("It sends the spent {card} back, to be drawn and used again.", card=card),
                drawback=Message("It passes up a further use of the spent {card}.", card=card),
            )

    def _reward(self) -> Iterator[Measure]:
        name, other = (opponent_after(self.position, move) for move in (self.better, self.worse))
        if name is None or name not in HAZARDS:
            return
        card, won = names.with_value(name), _count("gained", name)
        worth = _reward_worth(name)
        if other and other != name and won(self.ours):
            worth -= _reward_worth(other) * self.theirs.won / won(self.ours)
        if self.better == END:
            advantage = Message("It takes the win before anything can spoil it.")
            drawback = Message("It risks a fight that is already won.")
        elif other != name or self.worse == END:
            advantage = Message("It plays for {card}, which the other move passes up.", card=card)
            drawback = Message("It passes up the chance to win {card}.", card=card)
        else:
            advantage = Message("It gives a better chance of winning {card}.", card=card)
            drawback = Message("It makes winning {card} less likely.", card=card)
        if worth > 0:
            title = Message("Chance of winning {card}", card=card)
            yield Measure(title, won, worth, 0.15, advantage, drawback, show=_share)

    def _cards_won(self) -> Measure:
        return Measure(
            Message("Cards won"),
            _count("gained", *HAZARDS),
            worth=2,
            least=0.25,
            advantage=Message("It wins more cards {when}.", when=self._when),
            drawback=Message("It wins fewer cards {when}.", when=self._when),
        )

    def _destroying(self) -> Iterator[Measure]:
        yield Measure(
            Message("Bad cards destroyed"),
            _count("destroyed", *filter(is_useless, CARDS)),
            worth=0.6,
            least=0.35,
            advantage=Message("It destroys more bad cards {when}.", when=self._when),
            drawback=Message("It destroys fewer bad cards {when}.", when=self._when),
        )
        for name in self.ours.destroyed + self.theirs.destroyed:
            card, destroyed = names.with_value(name), _count("destroyed", name)
            title = Message("{card} destroyed", card=card)
            if is_useless(name):
                harm = (2 if CARDS[name].aging else 0.9) - 0.5 * CARDS[name].value
                yield Measure(title, destroyed, harm, 0.3, *self._on_destroying(name))
            elif not destroyed(self.ours):
                keeps = Message("It keeps {card} in your deck.", card=card)
                yield Measure(title, destroyed, -1, 0.5, keeps, Message("It costs you {card}.", card=card))

    def _on_destroying(self, name: str) -> tuple[Message, Message]:
        card, destroyed = names.with_value(name), _count("destroyed", name)
        is_soon, victim = self.turns == THIS_TURN, destroyed_by(self.position, self.better)
        advantage = Message("It does more to rid your deck of {card}.", card=card)
        if is_soon and self.ours.won < 1 / 3 < self.theirs.won - self.ours.won and not self.ours.died:
            advantage = Message("It plays to lose, and so to destroy {card}.", card=card)
        elif is_soon and victim and victim.name == name and not destroyed(self.theirs):
            advantage = Message("It destroys {card}, which the other move keeps.", card=card)
        if destroyed(self.theirs):
            return advantage, Message("It does less to rid your deck of {card}.", card=card)
        return advantage, Message("It passes up a chance to destroy {card}.", card=card)

    def _reshuffles(self) -> Measure:
        return Measure(
            Message("Reshuffles"),
            lambda outlook: outlook.reshuffles,
            worth=-1.2,
            least=0.25,
            advantage=Message("It holds off a reshuffle, and the aging card that comes with it."),
            drawback=Message("It brings on a reshuffle, and with it an aging card."),
        )

    def _stack(self) -> Iterator[Measure]:
        """Compare the stacks that are left, unless a reshuffle makes them too different."""
        if self.turns != THIS_TURN or abs(self.ours.reshuffles - self.theirs.reshuffles) > 0.1:
            return
        held = set(self.ours.stack + self.theirs.stack)
        useful = {name for name in held if name in CARDS and not is_useless(name)}
        good, bad = _count("stack", *useful), _count("stack", *(held - useful))
        if self._more(good) > self._more(bad):
            yield Measure(
                Message("Good cards left in the stack"),
                good,
                worth=0.3,
                least=0.6,
                advantage=Message("It leaves more good cards in the stack for the next fight."),
                drawback=Message("It leaves fewer good cards in the stack for the next fight."),
            )
            yield Measure(
                Message("Bad cards left in the stack"),
                bad,
                worth=-0.3,
                least=0.6,
                advantage=Message("It leaves fewer bad cards in the stack for the next fight."),
                drawback=Message("It leaves more bad cards in the stack for the next fight."),
            )


def _count(counter: str, *cards: str) -> Callable[[Outlook], float]:
    """Return a function that reads the mean number of these cards in one of an outlook's counters."""
    return lambda outlook: sum(getattr(outlook, counter)[name] for name in cards) / len(outlook.results)


def _share(share: float) -> str:
    return f"{share:.0%}"


def _reward_worth(name: str) -> float:
    card = CARDS[name]
    is_lasting = card.ability in (Ability.LIFE, Ability.DESTROY)
    return 1 + 0.6 * card.value + 0.7 * bool(card.ability) + 0.7 * is_lasting
