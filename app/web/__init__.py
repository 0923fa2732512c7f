"""The web app for phones at the table."""
