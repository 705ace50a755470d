"""What stands between a request and the routes: whose it is, how large, and how often."""
