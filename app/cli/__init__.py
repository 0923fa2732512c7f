"""The command line, and its exit statuses."""

VERIFIED = 0
NEEDS_A_LOOK = 1
UNUSABLE = 2
INTERRUPTED = 130
