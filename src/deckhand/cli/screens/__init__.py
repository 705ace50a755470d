"""The games and the coach, drawn in the terminal."""
