"""Trains the reader. Not part of the wheel."""
