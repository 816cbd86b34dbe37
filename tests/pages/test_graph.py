"""Every number opens, in every view."""

from contextlib import suppress
from dataclasses import replace

import pytest

from byhand.data import Table
from byhand.data.datasets import datasets
from byhand.i18n import speaking
from byhand.lab import DataChoice
from byhand.lab.run import USER_ERRORS, Run, Setup
from byhand.pages import every_lab
from tests.graph import check_solution, faults_of
from tests.pages.test_every_lab import variants

labs = pytest.mark.parametrize("lab", every_lab().values(), ids=every_lab().keys())
PENGUINS = datasets()["penguins"].table(0, 0, 0).frame


def views_on(lab, frame):
    for view in (view for view in lab.views if view.needs):
        run = Run(Setup(lab, {"mode": view.id} if view.id else {}, DataChoice("upload")), Table(frame))
        with suppress(*USER_ERRORS):
            assert run.scene
            yield run


def faults_by_view(lab):
    found = {}
    for run in (*variants(lab), *views_on(lab, PENGUINS[::3]), *views_on(lab, PENGUINS[::29])):
        found.setdefault(run.view.id, []).extend(faults_of(run))
    return {view: list(dict.fromkeys(faults)) for view, faults in found.items() if faults}


@labs
def test_no_operand_is_an_orphan(lab):
    assert not faults_by_view(lab)


@labs
def test_every_view_has_a_solution(lab):
    for view in lab.views:
        run = Run(Setup(lab, {"mode": view.id} if view.id else {}))
        titles = [chapter.title for chapter in check_solution(run).chapters]
        assert titles[-1] == "Answer" and len(titles) > 1, view.id
    with speaking("zh"):
        assert check_solution(replace(run)).chapters[-1].title == "答案"
