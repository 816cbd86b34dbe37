"""Going where a question's "See it" leads."""

from byhand.guide.questions import every_question
from tests.desk import Desk


def seen(question_id, index=0):
    """The run and the frame that the link opens."""
    desk = Desk(every_question()[question_id].see[index].link)
    return desk.run, desk.run.scene.frame(desk.page["scene"]["step"])
