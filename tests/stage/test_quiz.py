"""The quiz: what it asks is not on show, and its answers are marked as in Check my work."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from byhand.lab.run import Run, Setup
from byhand.lab.wire import Packer, dumps
from byhand.pages import every_lab, find
from byhand.pages.clustering.kmeans.frames import chosen_run
from byhand.stage.quiz import Quiz, first_asking
from byhand.stage.show import Show
from tests.desk import Desk

VIEWS = [(key, view.id) for key, lab in every_lab().items() for view in lab.views]
DECIMAL = re.compile(r"(?<![\d.])\d+(?:\.\d+)?(?:e[−+-]?\d+)?%?")
NO_TEXT = {"color", "fillcolor", "bgcolor", "bordercolor", "arrowcolor", "tints", "image", "lines", "id", "value"}


def run_of(key, view, **values):
    return Run(Setup(find(key)[1], values | ({"mode": view} if view else {})))


def quiz_at(run, step):
    return Quiz(run, step, run.scene.frame(step))


def unpacked(run, step):
    """The frame as the browser gets it, with the shared parts in their places."""
    frame = json.loads(dumps(Show.of(run, asks=True).pack(Packer(run.scene), step)))
    parts = frame.pop("parts")

    def whole(part):
        if isinstance(part, dict):
            return {name: whole(one) for name, one in part.items()}
        if isinstance(part, list):
            return part if part and isinstance(part[0], float) else list(map(whole, part))
        return whole(parts[part]) if isinstance(part, str) and part in parts else part

    return whole(frame)


def texts_in(part):
    if isinstance(part, dict):
        return [text for name, one in part.items() if name not in NO_TEXT for text in texts_in(one)]
    if isinstance(part, list):
        return [text for one in part for text in texts_in(one)]
    return [re.sub("<m[a-z]+[^>]*>|</m[a-z]+>", " ", part)] if isinstance(part, str) else []


def places_in(panel):
    """Where its marks stand, along each axis that has numbers."""
    axes = panel["layout"].get("scene", panel["layout"]) if panel["kind"] == "plot" else {}
    for name in "xyz":
        if (axis := axes.get(f"{name}axis")) and axis.get("visible", True) and "ticktext" not in axis:
            for mark in (*panel["traces"], *panel["clouds"], *panel["handles"]):
                yield np.ravel(np.array(mark.get(name, []), float))


def leaks(quiz, texts, panels):
    """Text that has an asked number to three digits or more, and marks that stand at one.

    A shorter number, or one that the table holds, is there by chance more often than not.
    """
    found = []
    for answer in (one.answer for one in quiz.asked if float(f"{one.answer:.2g}") != float(f"{one.answer:.9g}")):
        if np.isclose(np.abs(quiz.run.problem.X), abs(answer), 1e-9, 0).any():
            continue
        forms = {f"{abs(answer):.{digits}g}" for digits in range(3, 9)}
        for written in (one for text in texts for one in DECIMAL.findall(text)):
            number = float(written.rstrip("%").replace("−", "-")) / (100 if "%" in written else 1)
            is_long = len(re.sub(r"e.*|\D", "", written).lstrip("0")) > 2
            found += [written] * (is_long and f"{number:.8g}" in forms)
        places = [place for panel in panels for place in places_in(panel)]
        found += [f"a mark at {answer}"] * any(np.isclose(place, answer, 1e-7, 0).any() for place in places)
    return found


def on_show(run, step, frame):
    """All text on the page while a question is open, and the panels."""
    scene, asking = run.scene, frame["quiz"]
    described = Show.of(run).describe()
    counter = described["sweep"]["words"][str(step)] if scene.sweep else scene.place_of(step)
    controls = [*described["settings"].values(), *map(str, scene.in_effect.values())]
    parts = [asking[name] for name in ("panels", "choosing", "worked", "task", "pick", "notes")]
    return [counter, *controls, *texts_in(parts)], [*asking["panels"], *asking["choosing"]]


@pytest.mark.parametrize(("key", "view"), VIEWS)
def test_what_is_asked_is_not_shown(key, view):
    run = run_of(key, view)
    steps, first = run.scene.playlist, first_asking(run)
    if first is None:
        assert not any(quiz_at(run, step).wire() for step in steps)
        return
    for step in {first, *steps[steps.index(first) :][1:2], steps[len(steps) // 2], steps[-1]}:
        frame, quiz = unpacked(run, step), quiz_at(run, step)
        assert "quiz" in frame or step != first
        if "quiz" in frame:
            assert not leaks(quiz, *on_show(run, step, frame)), (step, quiz.line.label)


@pytest.mark.parametrize(
    ("key", "view", "kind"),
    [
        ("clustering/choose-k", "silhouette", "a mark"),
        ("clustering/hierarchical", "points", "a mark"),
        ("bayes-knn/knn", "case", "0."),
        ("trees/split", "table", "0."),
    ],
)
def test_the_same_check_finds_the_answer_in_a_steps_own_picture(key, view, kind):
    run = run_of(key, view)
    step = first_asking(run)
    panels = unpacked(run, step)["panels"]
    assert any(one.startswith(kind) for one in leaks(quiz_at(run, step), texts_in(panels), panels))


def test_a_dendrogram_in_a_question_is_the_same_whatever_comes_next():
    """Both linkages make the same first merge, and then part."""
    runs = [run_of("clustering/hierarchical", "points", linkage=linkage) for linkage in ("single", "complete")]
    frames = [unpacked(run, 2) for run in runs]
    assert frames[0]["panels"][1] != frames[1]["panels"][1]
    assert frames[0]["quiz"]["panels"][1] == frames[1]["quiz"]["panels"][1]


@pytest.mark.parametrize(("key", "view"), [("clustering/choose-k", "compare"), ("trees/split", "threshold")])
def test_a_curve_on_a_scale_of_its_own_waits_for_the_answer(key, view):
    def curves(panels):
        traces = (trace for panel in panels for trace in panel.get("traces", ()))
        return [one for one in traces if one.get("mode") == "lines" and "fill" not in one and len(one["x"]) > 2]

    frame = unpacked(run := run_of(key, view), run.scene.opening)
    assert curves(frame["panels"]) and not curves(frame["quiz"]["panels"])


def test_a_small_table_stands_beside_a_picture_that_does_not_list_it():
    run = run_of("trees/families", "one")
    assert len(unpacked(run, 1)["quiz"]["choosing"][-1]["rows"]) == len(run.problem.X)


def test_knn_shows_no_regions_while_it_asks_for_the_winner():
    run = run_of("bayes-knn/knn", "probe")
    frame = unpacked(run, run.scene.opening)
    assert frame["panels"][0]["image"] and not any(panel["image"] for panel in frame["quiz"]["choosing"])


def test_the_row_that_is_asked_about_is_labelled():
    asking = unpacked(run_of("clustering/kmeans", "steps"), 2)["quiz"]
    row = re.search(r"row (\d+)", asking["pick"]["prompt"])[1]
    assert row in [text.strip() for trace in asking["choosing"][0]["traces"] for text in trace.get("text", ())]


def test_a_choice_with_no_wrong_option_is_not_asked():
    run = run_of("clustering/kmeans", "steps")
    frame = run.scene.frame(2)
    tied = replace(frame, pick=replace(frame.pick, right=range(len(frame.pick.options))))
    assert Quiz(run, 2, frame).wire()["pick"] and not Quiz(run, 2, tied).wire()["pick"]


def test_frames_carry_no_quiz_while_it_is_off():
    scene = Desk("/clustering?lab=kmeans&step=2").page["scene"]
    assert "quiz" not in scene["frames"][0] and "marked" not in scene


def test_k_means_asks_for_a_choice_and_a_distance_and_then_for_the_new_centre():
    desk = Desk("/clustering?lab=kmeans&data=paper-points&n_clusters=2&scale=0&quiz=1")

    def marks_after(question, text):
        desk.send("write", paper=desk.page["scene"]["marked"]["paper"], question=question, text=text)
        return {key: mark["kind"] for key, mark in desk.page["scene"]["marked"]["marks"].items()}

    step = desk.page["scene"]["step"]
    quiz = quiz_at(desk.run, step)
    assert quiz.asked and marks_after("pick", str(1 - quiz.pick.right[0])) == {"pick": "wrong"}
    assert marks_after("pick", str(quiz.pick.right[0])) == {"pick": "right"}
    desk.step_to(step + 1)
    centre = quiz_at(desk.run, step + 1)
    labels = chosen_run(desk.run.problem, desk.run.settings)[0].steps[0].labels
    x, y = desk.run.problem.X[labels == int(centre.line.label[-1]) - 1].mean(axis=0)
    first, second = desk.page["scene"]["frames"][0]["quiz"]["asked"]
    marks_after(first, f"{x:.4g}")
    assert marks_after(second, f"{y + 1:.4g}") == {first: "right", second: "wrong"}
    desk.send("speak", language="zh")
    assert marks_after(second, f"{y:.4g}") == {first: "right", second: "right"}
    desk.to_lab("quiz", on=False)
    assert not desk.state.attempts and desk.page["scene"]["step"] == step + 1


def test_a_quiz_hides_a_presets_notice_and_offers_a_table_that_can_be_worked():
    desk = Desk("/clustering?lab=kmeans&try=1")
    notice = desk.state.of(desk.run.setup.lab).preset.notice
    assert notice in str(desk.page) and "small table" not in str(desk.page)
    desk.send("quiz", lab="clustering/kmeans", on=True)
    assert notice not in str(desk.page) and "Quiz me on a small table" in str(desk.page)
    desk.press("Quiz me on a small table")
    assert desk.run.setup.lab.paper.notice in str(desk.page) and "Quiz me on" not in str(desk.page)
