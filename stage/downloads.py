"""What a visitor takes away. Each file is made from the state at the time, so it has whatever was last typed."""

import io
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from zipfile import ZipFile

from byhand.compare import predictions
from byhand.data.export import to_csv
from byhand.engine.errors import InputError
from byhand.homework import documents
from byhand.homework.collector import seldom_collecting
from byhand.homework.handouts import lesson_of
from byhand.homework.steps import steps_table
from byhand.i18n import N_, speaking
from byhand.lab import Lab, saved, script
from byhand.lab.handout import handout
from byhand.lab.saved_tables import is_archive
from byhand.pages import key_of

from . import cohort, comparing, holdings, labs, offline, opening, solving
from .cohort import Progress
from .show import show_of
from .slides import lab_slide
from .state import State

File = tuple[str, bytes | str]  # its name and content


def download(state: State, kind: str) -> File:
    """Raises one of USER_ERRORS where the file cannot be made."""
    with speaking(state.language):
        if kind in _OF_THE_VISIT:
            return _OF_THE_VISIT[kind](state)
        if not (kind in _OF_A_LAB and (lab := labs.open_lab(state))):
            raise InputError(N_("There is nothing to download here now."))
        return _OF_A_LAB[kind](state, lab)


def for_class(state: State, name: str) -> Iterator[Progress | bytes]:
    """One of an assignment's files: how far it has got, and then its content. Any thread may take the next step."""
    if name not in cohort.FILES:
        raise InputError(N_("There is nothing to download here now."))
    making = cohort.FILES[name](state)
    with seldom_collecting():
        while True:
            try:
                with speaking(state.language):
                    progress = next(making)
            except StopIteration as end:
                yield end.value
                return
            yield progress


def _experiment(state: State, lab: Lab) -> File:
    return _saved(lab.id, saved.Lesson("", [labs.experiment_of(state, lab)]))


def _saved(name: str, lesson: saved.Lesson) -> File:
    raw = saved.file_of(lesson, key_of)
    return f"{name}.byhand" if is_archive(raw) else f"{name}.json", raw


def _steps(state: State, lab: Lab) -> File:
    return f"{lab.id}.csv", to_csv(steps_table(show_of(state, lab).scene))


def _solution(suffix: str, state: State) -> File:
    solved = solving.solved(state)
    solution, name = solved.solution, f"{solved.run.setup.lab.id}-solution"
    if suffix != "tex":
        return f"{name}.{suffix}", documents.word(solution) if suffix == "docx" else documents.markdown(solution)
    archive = io.BytesIO()
    with ZipFile(archive, "w") as files:
        for path, content in documents.latex_files(solution, name).items():
            files.writestr(path, content)
    return f"{name}.zip", archive.getvalue()


def _offline(state: State, lab: Lab) -> File:
    return f"{lab.id}.html", offline.one_file([lab_slide(state, lab, offline.PAGE)])


def _slides(state: State, lesson: saved.Lesson | None) -> File:
    """A page that lacks its table takes the visitor's, as it does in the app."""
    if not (lesson and lesson.experiments):
        raise InputError(N_("There is nothing to download here now."))
    filled = partial(opening.on_upload, upload=state.upload)
    pages = [replace(filled(page), pinned=page.pinned and filled(page.pinned)) for page in lesson.experiments]
    return "slides.html", offline.lesson_file(saved.Lesson(lesson.title, pages))


def _script(state: State, lab: Lab) -> File:
    # Named after the lab alone, the XGBoost lab's script would import itself.
    return f"byhand_{lab.id.replace('-', '_')}.py", labs.run_of(state, lab).script()


def _drafted(state: State) -> saved.Lesson:
    return handout(saved.Lesson(state.draft_title, list(state.draft.values())))


def _assigned(state: State) -> saved.Lesson:
    return lesson_of(state.setting.assignment)


def _to_keep(lesson: saved.Lesson) -> File:
    """The browser's copy, against a restart. Without large tables, its pages ask for them when they are opened.

    With no server this copy is what the visitor can download, so it too lacks the unused columns.
    """
    tables = {half.table for page in lesson.experiments for half in page.halves if half.table}
    if holdings.could_keep(tables) and len(whole := saved.dumps(lesson, key_of)) <= holdings.MOST_KEPT_BYTES:
        return "copy.json", whole
    return "copy.json", saved.dumps(lesson, key_of, with_tables=False)


def _results(state: State) -> File:
    comparison = comparing.compared_now(state).comparison
    return "results.csv", to_csv(comparison.table(state.picked(comparing.metric_choice(comparison)), as_text=False))


def _out_of_fold(state: State) -> File:
    return "predictions.csv", to_csv(predictions.out_of_fold(comparing.compared_now(state).comparison))


def _compare_script(state: State) -> File:
    return "compare.py", comparing.exported_script(state, comparing.compared_now(state).comparison).source


def _new_predictions(state: State) -> File:
    comparison = comparing.compared_now(state).comparison
    result = comparison.results.get(comparing.inspected(state, comparison).id)
    if not (result and state.to_predict):
        raise InputError(N_("There is nothing to download here now."))
    return "new-predictions.csv", to_csv(comparing.new_predictions(state, comparison.study, result)[0])


_OF_A_LAB: dict[str, Callable[[State, Lab], File]] = {
    "json": _experiment,
    "csv": _steps,
    "html": _offline,
    "script": _script,
    "script-data": lambda state, lab: (script.DATA_FILE, script.data_file(labs.run_of(state, lab).problem)),
}
_OF_THE_VISIT: dict[str, Callable[[State], File]] = {
    "lesson": lambda state: _saved("lesson", _drafted(state)),
    "slides": lambda state: _slides(state, state.lesson),
    "lesson-slides": lambda state: _slides(state, _drafted(state)),
    **{f"solution.{suffix}": partial(_solution, suffix) for suffix in ("docx", "tex", "md")},
    "lesson-to-keep": lambda state: _to_keep(_drafted(state)),
    "assignment": lambda state: _saved("assignment", _assigned(state)),
    "assignment-to-keep": lambda state: _to_keep(_assigned(state)),
    "results": _results,
    "out-of-fold": _out_of_fold,
    "compare-script": _compare_script,
    "compare-data": comparing.script_data,
    "new-predictions": _new_predictions,
}
