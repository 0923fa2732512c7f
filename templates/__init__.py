"""What printer and scanner share: built-in boards, the layout in millimetres, markers and wording."""
