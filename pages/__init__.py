"""The labs, in one folder for each topic."""
