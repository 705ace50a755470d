"""Opening and migrating the SQLite file, and transactions on it."""

import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DatabaseError

from deckhand.records.phrase import Phrase
from deckhand.store.errors import StoreError

FILE_NAME = "deckhand.sqlite3"
_MIGRATIONS = Path(__file__).parent / "migrations"


class Database:
    def __init__(self, folder: Path) -> None:
        _prepare_folder(folder)
        self._engine = create_engine(URL.create("sqlite", database=str(folder / FILE_NAME)))
        # Threads queue here, because SQLite's own wait for a lock polls in coarse steps.
        self._writer = threading.Lock()
        event.listen(self._engine, "connect", _configure)
        try:
            self._migrate()
        except StoreError as error:
            self.close()
            reason = Phrase("{file}: {reason}", file=str(folder / FILE_NAME), reason=error.reason)
            raise StoreError(reason) from error

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """What was written is on disk when the block ends."""
        with self._writer, self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def forget_deleted(self) -> None:
        """Empty the write-ahead log, which still holds earlier copies of deleted rows."""
        with self._writer, self._transaction(None) as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _transaction(self, begin: str | None) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                if begin:
                    connection.exec_driver_sql(begin)
                yield connection
        except DatabaseError as error:
            reason = Phrase("The saved games cannot be used: {cause}.", cause=str(error.orig))
            raise StoreError(reason) from error

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        with self.writing() as connection:
            if MigrationContext.configure(connection).get_current_revision() not in {None, *known}:
                raise StoreError(
                    Phrase("These games were saved by a newer Deckhand. Update it to open them.")
                )
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
        # Only now, so that a file which is refused stays untouched.
        with self._transaction(None) as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")


def now() -> int:
    return time.time_ns() // 1_000_000


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own transactions would leave migrations and reads outside them.
    connection.isolation_level = None
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute("PRAGMA secure_delete=ON")


def _prepare_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise StoreError(
            Phrase(
                "Games cannot be saved in {folder} ({cause}). Choose another folder with --data.",
                folder=str(folder),
                cause=error.strerror or str(error),
            )
        ) from error
