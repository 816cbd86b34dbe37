from byhand.compare.comparison import Comparison
from byhand.compare.study import Study
from byhand.data import Table
from byhand.data.datasets import datasets
from byhand.lab import DataChoice, Needs
from byhand.lab.choice import settle
from byhand.stage import comparing
from tests.desk import Desk


def built_in(name):
    return datasets()[name].table(0, 0, 0).frame


def worked_out(comparison, only=None):
    for entrant in comparison.waiting:
        if only is None or entrant.id in only:
            comparison.work_out(entrant)
    return comparison


def compared(table, target, task, only=None, folds=5):
    table = table if isinstance(table, Table) else Table(table)
    wish = DataChoice("upload", columns=tuple(table.frame) if len(table.frame) <= 30 else None)
    choice = settle(wish.with_target(task, target), Needs(task=task, features=None, text="codes"), table, None)
    return worked_out(Comparison(Study.of(table, choice, folds)), only)


def desk_with(content, target, name="mine.csv"):
    desk = Desk("/data")
    desk.upload(name, content)
    desk.enter("target", target)
    return desk


def compare_at(desk, only=None):
    """Go to Compare and run it."""
    desk.arrive("/compare")
    desk.send("run-comparison", on=True)
    return worked_out(comparing.compared_now(desk.state).comparison, only)
