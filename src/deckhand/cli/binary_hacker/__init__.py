"""`deckhand binary-hacker …`: `commands` has the flags, and each command has a module."""
