"""What the tests share: sheets as text, simulated photos, and the programs that some of them need."""
