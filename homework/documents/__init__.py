"""A solution as a file to hand in. Pandoc writes each from a tree, in which users' text is never markup."""

from .latex import latex_files
from .markdown import markdown
from .word import word

__all__ = ["latex_files", "markdown", "word"]
