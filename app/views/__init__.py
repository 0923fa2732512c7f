"""A verdict as people see it: sentences, terminal, HTML, CSV and a picture to share."""
