"""A class in the server's memory: it takes commands and answers, and sends each screen its view."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from deckhand.app.errors import DAMAGED, NoSuchGameError, NoSuchRoomError, StaleError, StoreError
from deckhand.binary_hacker.tables.assignment import TableAssignment
from deckhand.binary_hacker.tables.table import Table
from deckhand.classroom.book.book import ClassBook
from deckhand.classroom.book.entries import LessonProgress, SchoolClass
from deckhand.classroom.book.errors import NoSuchEntryError
from deckhand.classroom.lesson import joining
from deckhand.classroom.lesson.answer_log import AnswerLog, Event
from deckhand.classroom.lesson.collector import Collector
from deckhand.classroom.lesson.commands import Command
from deckhand.classroom.lesson.pupil_view import PupilView, break_name, is_break, pupil_view
from deckhand.classroom.lesson.roster import Roster
from deckhand.classroom.lesson.teacher_view import desk_view, projector_view
from deckhand.classroom.reports.diagnosis import attainment
from deckhand.classroom.reports.record import ClassRecord
from deckhand.classroom.reports.statistics import ClassStatistics, class_statistics
from deckhand.messages import Message, Translate
from deckhand.records.errors import IllegalError
from deckhand.server.live.channel import Role, Snapshot
from deckhand.server.live.clock import Clock
from deckhand.server.live.event_writer import EventWriter
from deckhand.server.live.room import LiveRoom
from deckhand.server.live.table import LiveTable
from deckhand.server.saved_classes import SavedAnswers, SavedClasses
from deckhand.store.rooms import StoredRoom
from deckhand.teaching.binary.questions.marking import mark_value
from deckhand.teaching.binary.questions.question import Question
from deckhand.teaching.binary.questions.views import FeedbackView, feedback_view

_TEACHERS_SCREENS = ("desk", "projector")
_SECONDS_TO_SHOW_ARRIVALS, _SECONDS_TO_SHOW_PLAY = 0.5, 3.0
_IDLE_TABLE_SECONDS = 70
"""This is longer than a break, during which a table has no events."""
_SECONDS_TO_SHOW_MARKS_IN_A_CROWD = 15


class _ShownStatistics(NamedTuple):
    statistics: ClassStatistics
    sources: tuple[object, ...]
    mark_count: int
    made_at: float


class LiveClass(LiveRoom[Roster]):
    """A live class. A listener's role is a member's id, or "desk" or "projector" for the teacher.

    Pupils need only the present lesson. What is past is read when the teacher comes: see `load_history`.
    """

    def __init__(
        self,
        classes: SavedClasses,
        stored: StoredRoom,
        writer: EventWriter,
        clock: Clock,
        is_crowded: Callable[[], bool],
    ) -> None:
        stored = classes.upgrade(stored)
        try:
            super().__init__(classes, stored, writer, clock)
        except (StoreError, NoSuchGameError) as error:
            if isinstance(error, StoreError) and error.reason is not DAMAGED:
                raise
            super().__init__(classes, classes.replace_corrupt_tables(stored), writer, clock)
        self._classes, self._is_crowded = classes, is_crowded
        self._shown: _ShownStatistics | None = None
        self._collector = Collector()
        self._class_record: ClassRecord | None = None
        self._saved_sources: object = None
        """What the lesson's progress was made from when it was last saved in the class book."""
        self._use_answers(classes.load_answers(self.state))
        self._has_past_tables = self._is_record_current = False
        self._history_lock, self._answers_lock = asyncio.Lock(), asyncio.Lock()
        self._retired: dict[str, LiveTable] = {}
        """Tables that have ended, kept while a last event with a mark may still be being saved."""
        self._idle_watchers: dict[str, asyncio.Task[None]] = {}
        """The task that watches each table for which a latecomer is waiting."""
        self._arriving: set[Role | None] = set()
        """The pupils who have joined, and whose page has not connected yet."""
        self._refreshes: dict[str, asyncio.TimerHandle] = {}
        self._showing: set[asyncio.Task[None]] = set()

    def date(self) -> int:
        """Return the time in milliseconds since 1970. Checks go by it, so that they survive a restart."""
        return int(1000 * self._clock.date())

    async def load_history(self) -> None:
        """Read what the teacher's screens need, unless that is done. This must precede their requests."""
        await self._load_past_tables()
        async with self._history_lock:
            if not self._is_record_current:
                self._is_record_current = True
                try:
                    self._class_record = await asyncio.to_thread(self._read_record)
                except BaseException:
                    self._is_record_current = False
                    raise

    async def synchronise(self) -> bool:
        """Follow the class book, and save the lesson so far in it. Return False if the class is deleted."""
        book = await asyncio.to_thread(self._classes.books.read, self.owner)
        if await asyncio.to_thread(book.is_deleted, SchoolClass, self.state.class_id):
            return False
        online, version = set(self.listeners), self._saved.version
        await self._change_with_book(
            lambda roster, book: joining.follow_book(roster, book, online), seen_by=()
        )
        if self._saved.version != version:
            self.notify(self.listeners)
        await self._load_past_tables()
        if self.state.must_erase:
            await self._erase()
        self._read_marks()
        if (sources := (self._sources, self._collector.mark_count)) != self._saved_sources:
            progress = self._progress()
            await self._change_with_book(lambda _, book: book.save_progress(progress), seen_by=())
            self._saved_sources = sources
        self._refresh_within(0, *_TEACHERS_SCREENS)
        return True

    def record(self) -> ClassRecord:
        """Return the class with the lesson so far. `load_history` must have been awaited."""
        assert self._class_record is not None
        self._class_record.show_progress(self._progress())
        return self._class_record

    async def command(self, command: Command) -> None:
        """Carry out a teacher's command."""
        if command.type == "reopen":
            await self._file_lesson(and_reopen=True)
        else:
            results = self._attainments() if command.type == "group" else None
            await self.change(lambda roster: command.apply(roster, self.date(), results))
        if command.type == "close" and self.state.must_erase:
            await self._erase()

    async def join(self, profile: str, request: joining.JoinRequest) -> None:
        """Let a pupil in. Raises `UnsureWhoError` if they must answer a question first."""

        def edit(roster: Roster, book: ClassBook) -> None:
            dropped = {pupil.id for pupil in roster.present} - self.listeners.keys() - self._arriving
            joining.join(roster, book, profile, request, self._running_tables(), dropped)
            self._arriving.add(roster.member(profile))

        # The teacher's screens follow within moments, so that a whole class's arrival is only a few updates.
        await self._change_with_book(edit, seen_by=[member.id for member in self.state.members])

    async def leave(self, profile: str | None, *, was_wrong_name: bool) -> None:
        await self._change_with_book(partial(joining.leave, profile=profile, was_wrong_name=was_wrong_name))

    async def answer_check(self, profile: str | None, number: int, typed: str) -> None:
        member, now = self._seated(profile), self.date()
        await self.change(lambda roster: roster.answer(profile, number, typed, now), seen_by=[member])

    async def answer_poll(self, profile: str | None, number: int, typed: str) -> None:
        member = self._seated(profile)
        await self._record(lambda log: log.plan_poll_answer(self.state, member, number, typed))
        self.notify([member])

    async def answer_between_games(
        self, profile: str | None, key: str, typed: str, translate: Translate
    ) -> FeedbackView:
        """Save and mark an answer. One that was on its way when the next game began still counts."""
        member = self._seated(profile)

        def plan(log: AnswerLog) -> Event:
            during = break_name(self.state, member, self._running_tables())
            return log.plan_answer(
                self.state, member, key, typed, during if is_break(self.table_of(member)) else ""
            )

        event = await self._record(plan)
        assert event is not None
        self.notify([member])
        question = Question(**event["question"])
        return feedback_view(question, mark_value(question, event["value"]), translate)

    async def _record(self, plan: Callable[[AnswerLog], Event | None]) -> Event | None:
        """Append the event that `plan` returns, if any, to the lesson's log of answers, and return it."""
        async with self._answers_lock:
            while event := plan(self._answers.answers):
                if self._answers.id is None:
                    await self._start_log()
                if await self._writer.write(self._answers.entry(event)):
                    self._answers.answers.apply(event)
                    self._answers.version += 1
                    self._refresh_within(_SECONDS_TO_SHOW_ARRIVALS, "projector")
                    self._refresh_within(_SECONDS_TO_SHOW_PLAY, "desk")
                    return event
                if self.is_deleted:
                    raise NoSuchRoomError
                self._use_answers(await asyncio.to_thread(self._classes.load_answers, self.state))
        return None

    def knows(self, profile: str | None) -> bool:
        return super().knows(profile) or self.state.last_user(profile) is not None

    def role_of(self, profile: str | None, screen: str) -> Role | None:
        if self.is_deleted:
            return None
        if screen in _TEACHERS_SCREENS:
            return screen if profile == self.owner else None
        return self._member(profile)

    def snapshot(self, role: Role, translate: Translate = str) -> Snapshot:
        now, roster = self.date(), self.state
        if isinstance(role, int):
            # In the middle of a game the view depends on nothing but the roster, and holds no text.
            is_steady = not (roster.paused or is_break(self.table_of(role)))
            room = self._cached(self._pupil_view, role) if is_steady else self._pupil_view(role, translate)
            return self._member_snapshot(role, room, now)
        view = projector_view(
            roster, self._running_tables(), self._answers.answers, self.record, now, translate
        )
        if role == "desk":
            view = desk_view(roster, view, self._desk_statistics(translate), self.listeners, translate)
        return Snapshot(view, now)

    @property
    def _sources(self) -> tuple[object, ...]:
        """All that the lesson's progress depends on, apart from the tables' marks."""
        return self._saved.version, self._answers.id, self._answers.version

    def _desk_statistics(self, translate: Translate) -> ClassStatistics:
        """Return the statistics, worked out afresh only after a change. In a crowd, new marks wait."""
        self._read_marks()
        sources, mark_count = (*self._sources, self._class_record, translate), self._collector.mark_count
        shown, now = self._shown, self._clock.seconds()
        if shown and shown.sources == sources:
            may_wait = self._is_crowded() and now - shown.made_at < _SECONDS_TO_SHOW_MARKS_IN_A_CROWD
            if may_wait or shown.mark_count == mark_count:
                return shown.statistics
        self._shown = _ShownStatistics(class_statistics(self.record(), translate), sources, mark_count, now)
        return self._shown.statistics

    def _read_record(self) -> ClassRecord:
        with self._classes.books.editing(self.owner) as book:
            joining.enter_lesson(self.state, book)
            return ClassRecord(book, self.state.class_id, self._class_record)

    async def _load_past_tables(self) -> None:
        async with self._history_lock:
            if not self._has_past_tables:
                marks, corrupt = await asyncio.to_thread(self._classes.replay_past_tables, self.state)
                self._collector.read(self.state, marks)
                self._collector.corrupt_tables, self._has_past_tables = corrupt, True

    async def _change_with_book(
        self, edit: Callable[[Roster, ClassBook], None], seen_by: Iterable[Role] | None = None
    ) -> None:
        """Edit the room and the class book. The book is saved first, and the room can always follow it."""

        def edit_both(roster: Roster) -> None:
            with self._classes.books.editing(self.owner) as book:
                edit(roster, book)

        await self.change(edit_both, seen_by)
        self._is_record_current = False

    def _seated(self, profile: str | None) -> int:
        if (member := self._member(profile)) is None:
            raise IllegalError(Message("You have no seat here now."))
        return member

    def _use_answers(self, saved: SavedAnswers) -> None:
        self._answers = saved
        self._collector.answers, self._collector.corrupt_logs = saved.answers, saved.corrupt

    async def _start_log(self) -> None:
        await self.change(
            lambda roster: roster.answer_logs.append(self._classes.start_log(self.owner, self.code)),
            seen_by=(),
        )
        self._answers.id = self.state.answer_logs[-1]

    async def _file_lesson(self, *, and_reopen: bool) -> None:
        """Make an ended lesson's answers final in the class book, and delete its tables and log."""
        async with self._answers_lock:
            if self.state.stage != "closed":
                return
            progress, must_erase = self._progress(), self.state.must_erase

            def edit(roster: Roster, book: ClassBook) -> None:
                book.save_progress(progress, is_final=True)
                roster.forget_lesson()
                if and_reopen:
                    roster.reopen()

            await self._change_with_book(edit, seen_by=())
            self._collector = Collector()
            self._use_answers(SavedAnswers())
            await self._change_with_book(joining.follow_book, seen_by=())
            await self._delete_past_games(even_corrupt=must_erase)
        if self._class_record:
            await self.load_history()
        self.notify(self.listeners)

    async def _erase(self) -> None:
        """Erase what tables and logs hold of deleted pupils. A lesson's own must wait until it has ended."""
        await self._file_lesson(and_reopen=False)
        await self._delete_past_games(even_corrupt=True)

    async def _delete_past_games(self, *, even_corrupt: bool) -> None:
        async with self._lock:
            delete = self._classes.delete_past_games
            await asyncio.to_thread(delete, self.owner, self.code, self.state, even_corrupt=even_corrupt)

    def _attainments(self) -> dict[int, float | None]:
        record = self.record()
        return {member.id: attainment(record.marks_of(member.pupil)) for member in self.state.present}

    def _pupil_view(self, member: Role, translate: Translate = str) -> PupilView:
        tables, answers = self._running_tables(), self._answers.answers
        return pupil_view(self.state, int(member), tables, answers, self.date(), translate)

    def _running_tables(self) -> dict[str, Table]:
        return {table_id: live.table for table_id, live in self._tables.items()}

    def _update_presence(self) -> None:
        super()._update_presence()
        self._arriving.difference_update(self.listeners)
        seconds = _SECONDS_TO_SHOW_PLAY if self._is_crowded() else _SECONDS_TO_SHOW_ARRIVALS
        self._refresh_within(seconds, *_TEACHERS_SCREENS)

    def _update_table_presence(self, live: LiveTable, assignment: TableAssignment, online: list[int]) -> None:
        unhurried = any(pupil.unhurried for pupil in self.state.members if pupil.id in assignment.members)
        live.set_presence(online, paused=self.state.paused, unhurried=unhurried)
        if set(assignment.members) - set(assignment.seated) and live.saved.id not in self._idle_watchers:
            self._idle_watchers[live.saved.id] = asyncio.create_task(self._replace_when_idle(live))

    async def _replace_when_idle(self, live: LiveTable) -> None:
        """Replace a table that nobody plays at, since a latecomer would wait for its next game for ever."""
        while live.saved.id in self._tables and not self.is_deleted:
            version = live.saved.version
            await asyncio.sleep(_IDLE_TABLE_SECONDS / self._clock.speed)
            if live.saved.version == version and not self.state.paused:
                with suppress(StoreError, StaleError, NoSuchRoomError):
                    await self._replace_table(live.saved.id)
        del self._idle_watchers[live.saved.id]

    def _table_changed(self, members: list[int]) -> None:
        super()._table_changed(members)
        self._refresh_within(_SECONDS_TO_SHOW_PLAY, *_TEACHERS_SCREENS)

    def _retire(self, live: LiveTable) -> None:
        super()._retire(live)
        self._retired[live.saved.id] = live
        self._read_marks()

    def _read_marks(self) -> None:
        """Collect the marks that the tables have given since the last call."""
        tables = self._retired | self._tables
        self._retired = {table: live for table, live in self._retired.items() if live.is_busy}
        self._collector.read(self.state, {table: live.table.marks for table, live in tables.items()})

    def _progress(self) -> LessonProgress:
        self._read_marks()
        return self._collector.progress(self.state)

    def _refresh_within(self, seconds: float, *screens: str) -> None:
        """Update the teacher's screens soon. Doing so at every touch would hold up the tables."""

        def refresh(screen: str) -> None:
            del self._refreshes[screen]
            if screen in self.listeners:
                self._showing.add(task := asyncio.create_task(show(screen)))
                task.add_done_callback(self._showing.discard)

        async def show(screen: str) -> None:
            with suppress(StoreError, NoSuchEntryError):
                await self.load_history()
            self.notify([screen])

        loop = asyncio.get_running_loop()
        for screen in screens:
            planned = self._refreshes.get(screen)
            if planned is None or planned.when() > loop.time() + seconds:
                if planned:
                    planned.cancel()
                self._refreshes[screen] = loop.call_later(seconds, refresh, screen)
