"""What holds for every lab. `pytest -k <topic>` checks one topic."""

import re
from contextlib import suppress
from dataclasses import replace
from importlib import import_module

import pytest

from byhand.data.datasets import datasets
from byhand.i18n import speaking
from byhand.lab import Choice, DataChoice, LogScale, address
from byhand.lab.counters import STEP
from byhand.lab.run import USER_ERRORS, Run, Setup
from byhand.pages import TOPICS, find
from tests.support import build, check_scene, opening, script_result, told

topics = pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.path)
COUNT_STEPS = ("gradient", "logistic", "descent")  # gradient descent's own word


def variants(lab):
    """The defaults, each preset, and each option of each choice."""
    yield Run(Setup(lab))
    yield from (Run(Setup.of(lab, preset)) for preset in lab.tries)
    for view in lab.views:
        mode = {"mode": view.id} if view.id else {}
        yield build(lab, **mode)
        for control in (control for control in view.controls if isinstance(control, Choice)):
            when = {key: ok[0] if isinstance(ok, tuple) else ok for key, ok in control.when.items() if key != "task"}
            others = (option for option in control.options if option != control.default)
            yield from (build(lab, **mode, **when, **{control.name: option}) for option in others)


@topics
def test_each_view_is_a_module_with_a_question_of_its_own(topic):
    for lab in topic.labs.values():
        package = f"byhand.pages.{topic.path}.{lab.id}".replace("-", "_")
        assert import_module(package).LAB is lab
        if len(lab.views) > 1:
            assert [import_module(f"{package}.{view.id}").VIEW for view in lab.views] == list(lab.views)
            assert len({view.question for view in lab.views} - {""}) == len(lab.views), lab.id


@topics
def test_the_step_of_a_sweep_is_its_controls_value(topic):
    penguins = datasets()["penguins"].table(0, 0, 0).frame
    for lab in topic.labs.values():
        uploads = (build(lab, penguins, mode=view.id) for view in lab.views if view.id and view.needs)
        between_stops = (
            build(lab, **({"mode": view.id} if view.id else {}), **{control.name: round(1.2 * control.default, 6)})
            for view in lab.views
            for control in view.controls
            if isinstance(control, LogScale) and 0 < 1.2 * control.default < control.high and not control.when
        )
        for run in (*variants(lab), *uploads, *between_stops):
            with suppress(*USER_ERRORS):
                if sweep := run.scene.sweep:
                    check_sweep(run, sweep)


def beside(scene):
    """What stands under the picture at every step."""
    return list(scene.notes), [action.label for action in scene.actions]


def check_sweep(run, sweep):
    scene, steps = run.scene, run.scene.playlist
    (control,) = (c for c in run.view.controls if c.name == sweep.control and c.applies(run.settings))
    for step in {steps[0], steps[len(steps) // 3], steps[-2:][0], steps[-1]}:
        where = (run.setup.lab.id, run.setup.values, step)
        try:
            value = control.parse(control.format(sweep.values[step]))
        except USER_ERRORS as error:
            pytest.fail(f"{where}: {error}")
        moved = Run(replace(run.setup, values={**run.setup.values, **sweep.holding, control.name: value}), run.upload)
        assert told(opening(moved)) == told(scene.frame(step)), where
        assert beside(moved.scene) == beside(scene), where
        assert moved.scene.sweep.values[moved.scene.opening] == value, where


@topics
def test_declarations_are_complete(topic):
    assert topic.labs
    for lab in topic.labs.values():
        assert 2 <= len(lab.tries) <= 6, lab.id
        assert len({view.explanation for view in lab.views}) == len(lab.views), lab.id
        for view in lab.views:
            assert 30 <= len(re.sub(r"\$[^$]*\$", "x", view.explanation).split()) <= 150, (lab.id, view.id)
        assert lab.symbols and lab.related, lab.id
        for preset in lab.tries:
            for name, value in preset.settings.items():
                assert lab.control(name).parse(lab.control(name).format(value)) == value, (lab.id, name)


@topics
def test_related_labs_exist(topic):
    for lab in topic.labs.values():
        assert all(find(key)[1] is not lab for key in lab.related)


@topics
def test_every_frame_is_whole_and_its_arithmetic_holds(topic):
    for lab in topic.labs.values():
        for run in variants(lab):
            print(lab.id, run.setup.values)
            check_scene(run, every_frame=not run.setup.values, strict=True)
            scene = run.scene
            assert scene.sweep or len(scene.steps) == 1 or scene.counter != STEP or lab.id in COUNT_STEPS, lab.id
        with speaking("zh"):
            check_scene(build(lab))


@topics
def test_a_link_restores_the_lab(topic):
    for lab in topic.labs.values():
        for run in variants(lab):
            query = address.write(run)
            found = address.read(lab, query, None)
            again = Run(replace(found.setup, edits=run.setup.edits))
            assert not found.complaints, (lab.id, query)
            assert again.settings == run.settings and again.choice == run.choice, (lab.id, query)


@topics
def test_each_lab_takes_penguins_as_an_upload(topic):
    penguins = datasets()["penguins"].table(0, 0, 0).frame
    for lab in topic.labs.values():
        print(lab.id)
        check_scene(build(lab, penguins))


@topics
def test_the_script_runs(topic):
    for lab in topic.labs.values():
        assert script_result(build(lab)) is not None, lab.id


@topics
def test_each_student_gets_questions_on_their_own_data(topic):
    for lab in topic.labs.values():
        for seed in range(12 if lab.paper else 0):
            data = lab.paper.data or DataChoice("")
            run = Run(Setup(lab, lab.paper.settings, replace(data, seed=seed)))
            assert run.dataset.generate and len(run.table.frame) <= 16, lab.id
            check_scene(run)
            frames = map(run.scene.frame, run.scene.playlist)
            assert any(frame.pick or any(line.ask for line in frame.worked) for frame in frames), (lab.id, seed)
