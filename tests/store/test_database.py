import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from deckhand.store.database import Database
from deckhand.store.errors import StoreError
from deckhand.store.profiles import Profiles
from deckhand.store.schema import metadata
from deckhand.store.sqlite import FILE_NAME


def test_the_migrations_make_the_schema(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_the_host_outlives_a_restart_and_tokens_are_not_stored(tmp_path):
    folder = tmp_path / "50% ゲーム?"
    with closing(Database(folder)) as database:
        token = Profiles(database).issue_token(Profiles(database).host)
    assert token.encode() not in (folder / FILE_NAME).read_bytes()
    with closing(Database(folder)) as database:
        profiles = Profiles(database)
        assert (profiles.holder_of(token), profiles.holder_of("guess")) == (profiles.host, None)


def test_a_newer_or_damaged_database_is_refused_untouched(tmp_path):
    Database(tmp_path).close()
    file = tmp_path / FILE_NAME
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = 'future'")
    for content, cause in ((file.read_bytes(), "newer Deckhand"), (b"no database" * 500, "not a database")):
        file.write_bytes(content)
        with pytest.raises(StoreError, match=cause):
            Database(tmp_path)
        assert file.read_bytes() == content
