"""The page of questions."""

from byhand.stage.page.questions import questions

from . import shell


def show() -> None:
    shell.at_once("questions", questions)
