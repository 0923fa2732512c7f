"""What people and programs use: the public functions, the command line, reports and the web app."""
