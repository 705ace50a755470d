"""Private: the translations. One catalogue serves the templates, the scripts and the terminal."""
