"""Tables: reading them, the built-in ones, and preparing them for a model."""

from .messages import Note, TableError
from .reader import read_table
from .table import Table

__all__ = ["Note", "Table", "TableError", "read_table"]
