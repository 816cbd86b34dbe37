"""A visitor's state, the messages that change it, and the page that is drawn from it. Nothing here knows its host."""
