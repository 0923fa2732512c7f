"""Bots that play whole games by the rules."""
