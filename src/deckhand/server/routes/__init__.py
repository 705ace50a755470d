"""The pages, and the private routes behind them."""
