"""Everything that Numba compiles: the model of the game, the net, the players and the learning."""
