"""From a game to its questions, faults and winner."""
