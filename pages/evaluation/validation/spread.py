"""Each way of splitting, done again and again: how far its estimate moves."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.folds import split_off
from byhand.engine.validation import Round, validation_steps
from byhand.figures import Axis, Plot
from byhand.figures.theme import HELD_OUT, INK, MODEL, faded
from byhand.i18n import N_, _
from byhand.lab import Choice, DataChoice, Frame, Problem, Scene, Settings, Sheet, Try, View, Worked
from byhand.lab.arithmetic import Expr, frac
from byhand.lab.brevity import long_sum
from byhand.lab.cells import Cells
from byhand.lab.layouts import WIDE
from byhand.lab.origins import counted

from . import controls, scripts
from .learning import Task, key_of
from .working import Working, deviation, spread_line

REPEATS = 20
SAMPLE = 30  # rows, where each repeat draws its own
UNSEEN = "unseen"
_LANES = controls.SCHEMES | {UNSEEN: N_("all the other rows")}
_REPEAT = N_("repeat {step} of {last}")
_VARY = Choice(
    "vary",
    N_("Each repeat has"),
    "split",
    {"split": N_("the same rows, split anew"), "rows": N_("a new sample of rows")},
)
CONTROLS = (
    _VARY,
    controls.FOLDS,
    controls.TEST_SIZE,
    controls.MODEL,
    controls.NEIGHBOURS,
    replace(controls.SAMPLES, advanced=True),
    replace(controls.SEED, advanced=True),
    controls.STANDARDISE,
)


@dataclass(frozen=True, eq=False)
class Trial:
    rows: Ints  # those that the rounds count through
    rounds: list[Round]


def _schemes(task: Task) -> list[str]:
    return [scheme for scheme in controls.SCHEMES if task.scheme(scheme) == scheme]


def _sample_size(task: Task, settings: Settings) -> int:
    return len(task.y) if settings.vary == "split" else max(min(SAMPLE, len(task.y) // 2), 2)


def _seeds(settings: Settings) -> range:
    return range(REPEATS * settings.random_state, REPEATS * (settings.random_state + 1))


def trials(task: Task, settings: Settings) -> dict[str, list[Trial]]:
    learn, every, size = task.learner(settings), np.arange(len(task.y)), _sample_size(task, settings)
    found: dict[str, list[Trial]] = {}
    for seed in _seeds(settings):
        rows = np.sort(np.random.default_rng([seed, 1]).permutation(every)[:size])
        X, y = task.X[rows], task.y[rows]
        for scheme in _schemes(task):
            own = found.setdefault(scheme, [])
            if own and scheme == "leave-one-out" and settings.vary == "split":
                own.append(own[0])  # it draws nothing
            else:
                own.append(
                    Trial(rows, [*validation_steps(learn, task.loss, X, y, task.splits(y, scheme, settings, seed))])
                )
        if settings.vary == "rows":
            rounds = validation_steps(learn, task.loss, task.X, task.y, [split_off(~np.isin(every, rows))])
            found.setdefault(UNSEEN, []).append(Trial(every, [*rounds]))
    return found


def scene(problem: Problem, settings: Settings) -> Scene:
    task = Task(problem)
    found = problem.cached(key_of(settings, *(control.name for control in CONTROLS)), lambda: trials(task, settings))
    estimates = {lane: np.array([trial.rounds[-1].estimate for trial in own]) for lane, own in found.items()}

    def lines(lane: str, count: int) -> tuple[Worked, Worked]:
        def term(r: int) -> Expr:
            trial = found[lane][r]
            cells = Cells(problem, problem.X[trial.rows], problem.y[trial.rows], problem.rows[trial.rows])
            return Working(task, cells, trial.rounds).estimate_of(_("Repeat {r}: {name}", r=r + 1, name=name))

        name, values, repeats = _(_LANES[lane]), estimates[lane][:count], counted(count, _("Repeats: {n}.", n=count))
        mean = Worked(_("Mean: {name}", name=name), "", frac(long_sum(values, term), repeats), values.mean())
        return mean, spread_line(_("Spread: {name}", name=name), "s", values, term, mean.ref, repeats)

    def frame(step: int) -> Frame:
        held, folded = (estimates[lane][:step] for lane in ("hold-out", "k-fold"))
        caption = _(
            "In {n} repeats, hold-out says anything from {low} to {high}, and k-fold from {least} to {most}.",
            n=step,
            low=held.min(),
            high=held.max(),
            least=folded.min(),
            most=folded.max(),
        )
        rows = [
            [_(_LANES[lane]), len(found[lane][0].rounds), values[:step].mean(), deviation(values[:step])]
            for lane, values in estimates.items()
        ]
        sheet = Sheet(_("The estimates so far"), ["", _("fits"), _("mean"), "s"], rows)
        return Frame(
            [_lanes(task, estimates, step), sheet], caption, [lines("hold-out", step)[1], lines("k-fold", step)[1]]
        )

    notes = task.notes
    if settings.vary == "rows":
        notes.append(
            _(
                "Each repeat draws {k} of the {n} rows. A model of all {k} is also tested on the others.",
                k=_sample_size(task, settings),
                n=len(task.y),
            )
        )
    else:
        notes.append(
            _("Leave-one-out draws nothing, so on the same rows it never moves. On a new sample of rows it does.")
        )
    return Scene(range(2, REPEATS + 1), frame, counter=_REPEAT, layout=WIDE, notes=notes)


def _lanes(task: Task, estimates: dict[str, Floats], count: int) -> Plot:
    """Each repeat has its own height within a lane, so that equal estimates do not hide each other."""
    across = Axis.over(_("estimated {error}", error=task.error_name), *estimates.values())
    down = Axis(range=(len(estimates) - 0.5, -0.5), ticks=[_(_LANES[lane]) for lane in estimates])
    plot = Plot(_("One dot for each repeat"), across, down)
    heights = np.linspace(-0.26, 0.26, REPEATS)[:count]
    for place, (lane, every) in enumerate(estimates.items()):
        values, color = every[:count], HELD_OUT if lane == UNSEEN else MODEL
        mean, s = values.mean(), deviation(values)
        plot.boxes(mean - s, mean + s, place - 0.34, place + 0.34, faded(color, 0.18), "" if place else _("mean ± s"))
        plot.line([mean, mean], [place - 0.34, place + 0.34], INK, width=2)
        plot.markers(values, place + heights, color, size=8, opacity=0.9)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    task = Task(problem)
    size, seeds = _sample_size(task, settings), _seeds(settings)
    sources = [scripts.splitter(task, scheme, settings)[1] for scheme in ("hold-out", "k-fold", "bootstrap")]
    fewest = min(len(task.splits(task.y[:size], scheme, settings, 0)[0].train) for scheme in ("hold-out", "k-fold"))
    repeats = f"""
        result = {{}}
        for split in (hold_out, folds, bootstrap):
            estimates = []
            for seed in range({seeds.start}, {seeds.stop}):
                rows = np.sort(np.random.default_rng([seed, 1]).permutation(len(y))[:{size}])
                estimates.append(errors(model, X[rows], y[rows], split(y[rows], seed)).mean())
            result[split.__name__] = np.array(estimates)
            print(split.__name__, "mean:", np.mean(estimates), "s:", np.std(estimates, ddof=1))
    """
    return scripts.paragraphs(scripts.start(task), *sources, scripts.model(task, settings, fewest), repeats)


VIEW = View(
    id="spread",
    title=N_("How much it varies"),
    question=N_("Would another split of the rows give another estimate?"),
    needs=controls.NEEDS,
    default_data=DataChoice("moons", n=60, noise=0.35),
    controls=CONTROLS,
    tries=(
        Try(
            N_("New rows each time"),
            N_(
                "Now leave-one-out moves too, and every estimate varies more than the error on all the other rows does."
            ),
            {"vary": "rows"},
            data=DataChoice("moons", n=200, noise=0.35),
        ),
    ),
    explanation=N_(
        "Yes, and a single hold-out moves most, since it rests on the few rows that happen to be tested. "
        "Cross-validation tests every row, so its estimate depends less on the split. Repeating it with new shuffles "
        "and taking the mean steadies it further.\n\n"
        "No repeat removes the luck of the sample itself: with other rows, even leave-one-out would say something "
        "else. So a small gap between two models may be noise.\n\n"
        "The estimates also have **bias**. A model that trains on fewer rows is usually worse, and a bootstrap sample "
        "holds only about 63% of the different rows. Five or ten folds are the usual compromise between bias and cost."
    ),
    scene=scene,
    code=code,
)
