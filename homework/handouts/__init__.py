"""An assignment as files: the students' sheets, the mark scheme, and the saved file that opens it again."""

from .content import Handout, marks_in_words, scheme_of, sheet_of
from .html import Printout, html_of
from .storing import assignment_in, lesson_of
from .word import WordFile

__all__ = [
    "Handout",
    "Printout",
    "WordFile",
    "assignment_in",
    "html_of",
    "lesson_of",
    "marks_in_words",
    "scheme_of",
    "sheet_of",
]
