"""The designer's statistics, from simulated games and from playtests."""
