"""Draws the kit as a vector PDF."""
