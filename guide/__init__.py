"""Finding one's way: the questions that users bring, the books' chapters, and search."""
