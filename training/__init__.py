"""Trains the reader, and draws the players' marks that the tests and benchmarks use too. Not part of the wheel."""
