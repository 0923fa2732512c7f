"""The game itself: boards, filled sheets, rules and scores. No pictures, no PDF, no wording."""
