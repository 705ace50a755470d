"""Private: the database of profiles and games. It knows no rules."""
