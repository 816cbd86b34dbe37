"""A scene on show, and what the stage is told about it."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakValueDictionary

from byhand.figures import DataPlot
from byhand.figures.theme import class_color, class_symbol
from byhand.i18n import _, language, say
from byhand.lab import Frame, Scene, Sheet
from byhand.lab.run import USER_ERRORS, Run
from byhand.lab.saved import Experiment
from byhand.lab.summary import settings_in_words
from byhand.lab.wire import Packer

# By a token that only its visitor's page knows. A show goes when its visitor's session lets go of it.
SHOWS: "WeakValueDictionary[str, Show]" = WeakValueDictionary()


@dataclass(eq=False)
class Show:
    run: Run
    scene: Scene
    refusal: str = ""  # why the lab's own scene could not be made
    table_name: str = ""
    language: str = field(default_factory=language.get)
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16))

    def __post_init__(self) -> None:
        SHOWS[self.token] = self

    def pack(self, packer: Packer, step: int) -> dict[str, Any]:
        """A frame may have a refusal of its own, such as one value in a sweep that cannot be fitted."""
        try:
            return packer.pack(step)
        except USER_ERRORS as error:
            return packer.pack(step, Frame([Sheet(say(error), [], [])], say(error), layout="a"))

    def describe(self) -> dict[str, Any]:
        """What the stage needs besides the frames."""
        run, scene = self.run, self.scene
        problem = run.problem
        classes = problem.classes if problem.task == "classification" else ()
        return {
            "lab": run.setup.lab.id,
            "steps": scene.playlist,
            "opening": scene.opening,
            "notes": [*scene.notes, *map(say, problem.notes)],
            "actions": [action.label for action in scene.actions],
            "brushes": [{"name": c, "color": class_color(k), "symbol": class_symbol(k)} for k, c in enumerate(classes)],
            "edited": bool(run.setup.edits) and problem.editable,
            "private": bool(run.setup.edits) or run.is_on_upload,
            "settings": settings_in_words(run),
            "sweeps": scene.sweeps and _(run.setup.lab.control(scene.sweeps).label),
            "words": words(),
        }

    def experiment(self, step: int) -> Experiment:
        run = self.run
        return Experiment(
            replace(run.setup, choice=run.wish), step, run.table if run.is_on_upload else None, self.table_name
        )


def stage_for(run: Run, table_name: str = "") -> Show:
    """The lab's scene. Where the lab refuses points that can be edited, the points alone, so they can be mended."""
    try:
        return Show(run, run.scene, "", table_name)
    except USER_ERRORS as error:
        if not run.problem.editable:
            raise
        plot = DataPlot(run.problem)
        plot.points()
        return Show(run, Scene.still(Frame([plot], ""), layout="a"), say(error), table_name)


def words() -> dict[str, str]:
    return {
        "play": _("Play"),
        "pause": _("Pause"),
        "first": _("First step"),
        "previous": _("Previous step"),
        "next": _("Next step"),
        "last": _("Last step"),
        "step": _("Step"),
        "undo": _("Undo"),
        "reset": _("Reset points"),
        "brush": _("A click adds"),
        "editing": _("Click to add, drag to move, Shift-click to remove."),
        "row": _("row"),
        "against": _("against"),
        "worked": _("Worked numbers"),
        "pin": _("Pin"),
        "unpin": _("Unpin"),
        "pinHelp": _("Keep this picture beside the live one"),
        "pinned": _("Pinned"),
        "live": _("Now"),
        "same": _("Change a setting or the step to compare."),
        "share": _("Share"),
        "link": _("Copy link"),
        "copied": _("Link copied."),
        "private": _("The link does not carry your uploaded or edited data. To pass that on, save the experiment."),
        "json": _("Save the experiment"),
        "lesson": _("Add to my lesson"),
        "added": _("Added. Write its notes under “My lesson”, below."),
        "png": _("Picture as PNG"),
        "svg": _("Picture as SVG"),
        "csv": _("Steps as CSV"),
        "html": _("Offline page"),
        "contains": _("A saved experiment contains your table, and an offline page contains the plotted data."),
        "quiz": _("Quiz"),
        "answer": _("Your answer"),
        "check": _("Check"),
        "hint": _("Show the numbers"),
        "reveal": _("Show the answer"),
        "right": _("Right."),
        "wrong": _("Not yet. Try again."),
        "noQuestion": _("There is nothing to ask at this step."),
        "lost": _("The other steps could not be loaded. Check that By Hand is still running."),
    }
