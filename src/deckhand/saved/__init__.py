"""Private: games kept in the store. Each change is on disk before anybody is shown it."""
