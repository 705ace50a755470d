"""Holds a game's review: its judged moves, the habits behind the errors, and an example of the costliest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import fsum
from typing import Any

from deckhand.friday.cards import STEPS, Step
from deckhand.friday.moves import RESIGN, Line
from deckhand.friday.position import Position, advance
from deckhand.messages import Message
from deckhand.teaching.friday.evaluation.coaches import win_chance
from deckhand.teaching.friday.explain.differences import difference
from deckhand.teaching.friday.explain.formatting import label
from deckhand.teaching.friday.explain.reasons import reasons_for
from deckhand.teaching.friday.review.findings import Finding, find_habits
from deckhand.teaching.friday.review.judging import JudgedMove, charged_once, with_plainer_habits
from deckhand.teaching.friday.review.opening import praise

METHOD_VERSION = 5
"""Raise this whenever grades, reasons or `Review.to_json` change, so that stored reviews are made afresh."""

_MOST_MAIN_FINDINGS = 3
_LEAST_FURTHER_COST = 1.0
"""The life that a finding must cost to be among the main ones, unless it is the costliest."""
_MOST_TRIED_AS_EXAMPLE = 3


@dataclass(frozen=True)
class Example:
    """An error that has a clear reason, with the drawback of its move and the reasons for the better one."""

    judged: JudgedMove
    drawback: Message
    reasons: list[Message]


@dataclass(frozen=True)
class Review:
    """A graded game. `final_chance` is the chance of winning after its last line."""

    moves: list[JudgedMove]
    examples: list[Example]
    """At most one for each of the `main_findings`."""
    final_chance: float

    @property
    def decisions(self) -> list[JudgedMove]:
        return [judged for judged in self.moves if judged.is_decision]

    @property
    def errors(self) -> list[JudgedMove]:
        return [judged for judged in self.decisions if judged.is_error]

    @property
    def resignation(self) -> JudgedMove | None:
        return next((judged for judged in self.moves if judged.played.move == RESIGN), None)

    @property
    def cost(self) -> float:
        """The life that all the moves cost together, a resignation included."""
        return fsum(judged.cost for judged in self.moves)

    @property
    def cost_by_step(self) -> dict[Step, float]:
        return {step: fsum(one.cost for one in self.moves if one.position.step is step) for step in STEPS}

    @property
    def errors_by_step(self) -> dict[Step, int]:
        """The number of errors in each step in which the player made a decision."""
        steps = dict.fromkeys(judged.position.step for judged in self.decisions)
        return {step: sum(error.position.step is step for error in self.errors) for step in steps}

    @property
    def praise(self) -> Message | None:
        return praise(self.decisions)

    @cached_property
    def findings(self) -> list[Finding]:
        """Every kind of error in the game, costliest first."""
        return find_habits(self.moves)

    @property
    def main_findings(self) -> list[Finding]:
        """The one to three findings that are shown in full."""
        further = self.findings[1:_MOST_MAIN_FINDINGS]
        return self.findings[:1] + [finding for finding in further if finding.cost >= _LEAST_FURTHER_COST]

    def example_of(self, finding: Finding) -> Example | None:
        return next((one for one in self.examples if one.judged.habit is finding.habit), None)

    def clearest_move(self, finding: Finding) -> JudgedMove:
        example = self.example_of(finding)
        return example.judged if example else finding.by_clarity[0]

    @property
    def first_chance(self) -> float:
        return self.moves[0].best.win if self.moves else self.final_chance

    @property
    def skill(self) -> float:
        """The chance of winning that the player gave up, by resigning too, as a negative number."""
        return -sum(judged.loss for judged in self.moves)

    @property
    def luck(self) -> float:
        """The change between the first chance of winning and the last that `skill` doesn't explain."""
        return self.final_chance - self.first_chance - self.skill

    def to_json(self) -> dict[str, Any]:
        """Return what the coach worked out, as JSON data. The game's own lines are left out."""
        return {
            "moves": [judged.to_json() for judged in self.moves],
            "examples": [
                [one.judged.index, *map(_message_to_json, (one.drawback, *one.reasons))]
                for one in self.examples
            ],
            "final_chance": self.final_chance,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any], start: Position, lines: Sequence[Line]) -> "Review":
        """Rebuild a review from `to_json` and the game that it was made of, without the coach."""
        moves = {judged.index: judged for judged in read_moves(data["moves"], start, lines)}
        examples = [
            Example(
                moves[index], _message_from_json(*drawback), [_message_from_json(*one) for one in reasons]
            )
            for index, drawback, *reasons in data["examples"]
        ]
        return cls(list(moves.values()), examples, data["final_chance"])


def read_moves(stored: Sequence[Any], start: Position, lines: Sequence[Line]) -> list[JudgedMove]:
    positions = list(accumulate(lines, advance, initial=start))
    return [JudgedMove.from_json(one, positions) for one in stored]


def build_review(moves: Sequence[JudgedMove], end: Position) -> Review:
    """Make the review of a game that reached `end`, and find an example for each main finding."""
    if end.status != "playing":
        chance = float(end.status == "won")
    else:
        chance = (moves[-1].played.win if moves else 0.0) if end.chance_due else win_chance(end)
    bare = Review(with_plainer_habits(charged_once(moves)), [], chance)
    return Review(bare.moves, list(filter(None, map(_example, bare.main_findings))), chance)


def _example(finding: Finding) -> Example | None:
    for judged in finding.by_clarity[:_MOST_TRIED_AS_EXAMPLE]:
        position, played, best = judged.position, judged.played.move, judged.best.move
        # An example is shown without its table, where moves that name like cards would read the same.
        labels = {str(label(position, move, is_numbered=False)) for move in (played, best)}
        if len(labels) == 2 and (found := difference(position, best, played)):
            return Example(judged, found.drawback, reasons_for(position, best, played))
    return None


def _message_to_json(message: Message) -> list[Any]:
    values = {
        name: _message_to_json(value) if isinstance(value, Message) else value
        for name, value in message.values.items()
    }
    return [message.template, values]


def _message_from_json(template: str, stored: Mapping[str, Any]) -> Message:
    values = {
        name: _message_from_json(*value) if isinstance(value, list) else value
        for name, value in stored.items()
    }
    return Message(template, **values)
