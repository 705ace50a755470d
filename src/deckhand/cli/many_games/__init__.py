"""What the commands that play many games share."""
