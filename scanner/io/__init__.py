"""From what a person gave to pixels."""
