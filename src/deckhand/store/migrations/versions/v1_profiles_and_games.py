"""Profiles, their tokens, rooms, games and their events."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    profiles = op.create_table(
        "profiles",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("role", sa.String(16), nullable=False),
    )
    op.bulk_insert(profiles, [{"id": secrets.token_hex(8), "role": "host"}])
    op.create_table(
        "tokens",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column(
            "profile_id",
            sa.String(32),
            sa.ForeignKey("profiles.id", name="fk_tokens_profile"),
            nullable=False,
        ),
    )
    op.create_table(
        "rooms",
        sa.Column("code", sa.String(16), primary_key=True),
        sa.Column(
            "profile_id", sa.String(32), sa.ForeignKey("profiles.id", name="fk_rooms_profile"), nullable=False
        ),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_rooms_recent", "rooms", ["profile_id", "kind", "updated_at"])
    op.create_table(
        "games",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column(
            "profile_id", sa.String(32), sa.ForeignKey("profiles.id", name="fk_games_profile"), nullable=False
        ),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("room_code", sa.String(16), sa.ForeignKey("rooms.code", name="fk_games_room")),
        sa.Column("settings", sa.JSON, nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("summary", sa.JSON, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_games_recent", "games", ["profile_id", "kind", "updated_at"])
    op.create_index("ix_games_room", "games", ["room_code"])
    op.create_table(
        "events",
        sa.Column(
            "game_id", sa.String(32), sa.ForeignKey("games.id", name="fk_events_game"), primary_key=True
        ),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("body", sa.JSON, nullable=False),
        sa.Column("saved_at", sa.BigInteger, nullable=False),
    )
