"""Private: a class that plays Binary Hacker, its checks, and what its teacher learns from both."""
