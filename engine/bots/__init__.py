"""Bots that play whole games by the rules."""

STRATEGIES = ("random", "greedy", "lookahead")  # weakest first
