"""From a folder of photos to games: read them, tell sheets from retakes, group them, and referee each."""
