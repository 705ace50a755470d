"""What happens at a table by itself, and when: bots' moves, countdowns and pauses. Times are milliseconds."""

from collections.abc import Iterator

from deckhand.binary_hacker.bots import Bot
from deckhand.binary_hacker.memory import Memory
from deckhand.binary_hacker.race import Race
from deckhand.binary_hacker.table import Event, Table, seat_event

CHOICE_TIME = 5000
_TIME_TO_READ_RESULT = 2400
_TIME_TO_READ_CARDS = 1500
_BOT_PAUSE = 900


def next_event(table: Table) -> Event | None:
    """The event that comes next unless a person acts first. None while the table waits for one."""
    if table.ready and table.ready >= set(table.options.people):
        return table.plan_deal(table.changed_at)
    if table.memory:
        return _in_memory(table, table.memory)
    if table.race and table.phase == "race":
        return min(_in_race(table, table.race), key=lambda event: event["at"], default=None)
    revealer = table.seat_to_move
    if revealer is not None and _bot(table, revealer):
        return seat_event(revealer, ("reveal", None), table.changed_at + _TIME_TO_READ_RESULT)
    return None


def choice_deadline(table: Table) -> int | None:
    """Bots don't mind waiting: a choice is timed only among several people, or in a Speed Round."""
    is_timed = len(table.options.people) > 1 or table.options.countdown
    if table.race and table.race.chooser is not None and is_timed:
        return table.race.choosing_since + CHOICE_TIME
    return None


def _bot(table: Table, seat: int) -> Bot | None:
    strength = table.options.seats[seat].bot
    return Bot(strength, table.options.seed, f"{table.moment}/{seat}") if strength else None


def _in_memory(table: Table, memory: Memory) -> Event | None:
    if len(memory.turned_up) == 2:
        return {"type": "settle", "at": table.changed_at + _TIME_TO_READ_CARDS}
    seat = table.seat_to_move
    if seat is None or not (bot := _bot(table, seat)):
        return None
    place = bot.place_to_turn_up(memory.face_down, table.seen, next(iter(memory.turned_up.values()), None))
    return seat_event(seat, ("turn-up", place), table.changed_at + _BOT_PAUSE)


def _in_race(table: Table, race: Race) -> Iterator[Event]:
    deadline = table.deadline
    for seat in race.undecided:
        bot = _bot(table, seat)
        at = _answer_time(table, race, bot) if bot else None
        if bot and at is not None and (deadline is None or at <= deadline):
            yield seat_event(seat, ("touch" if bot.touches(race.hand(seat), race.card) else "pass", None), at)
    if race.chooser is not None:
        if bot := _bot(table, race.chooser):
            returned = bot.pair_to_return(race.pairs(race.chooser))
            yield seat_event(race.chooser, ("choose", returned), race.choosing_since + _BOT_PAUSE)
        elif (at := choice_deadline(table)) is not None:
            yield seat_event(race.chooser, ("choose", None), at)
    elif not race.undecided:
        yield {"type": "close", "at": table.changed_at}
    elif deadline is not None:
        yield {"type": "close", "at": max(deadline, table.changed_at)}


def _answer_time(table: Table, race: Race, bot: Bot) -> int | None:
    """The same whether the bot will touch or pass, so the length of a wait tells nothing."""
    unprompted = race.opened_at + bot.reaction_time()
    if not bot.waits_for_people:
        return unprompted
    people = [seat for seat in table.options.people if seat != race.revealer]
    if any(seat not in race.answered for seat in people):
        return unprompted if table.options.countdown else None
    after_people = max((race.answered[seat] for seat in people), default=race.opened_at + _BOT_PAUSE)
    prompted = after_people + bot.reaction_time() // 4
    return min(prompted, unprompted) if table.options.countdown else prompted
