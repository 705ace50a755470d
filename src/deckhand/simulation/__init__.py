"""Many games at once, to measure players. Private as a module: the commands are what is public."""
