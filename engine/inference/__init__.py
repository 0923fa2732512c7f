"""What the boxes probably hold, given the photo, the rules and the answers so far."""
