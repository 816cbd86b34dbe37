"""A probe among the points, and the error for each k."""

from dataclasses import replace

from byhand.engine.neighbors import Neighborhood
from byhand.i18n import N_, _, fmt
from byhand.lab import DataChoice, Frame, Needs, Pick, Problem, Scene, Settings, Try, View, probe_control
from byhand.lab.brevity import short

from .. import algorithms
from ..wording import leaders
from . import panels, sweep
from .controls import CONTROLS, k_notes
from .script import neighbours_script
from .solution import outline
from .working import Working

_MOONS = DataChoice("moons", n=140, noise=0.3, holdout=0.5)


def scene(problem: Problem, settings: Settings) -> Scene:
    errors, probe, most = sweep.errors(problem, settings), sweep.probe(problem, settings), sweep.largest_k(problem)

    def working_at(k: int) -> Working:
        return Working(problem, sweep.fit(problem, k, settings.weights, settings.metric), probe, "probe")

    def frame(k: int) -> Frame:
        working = working_at(k)
        model, near = working.model, working.near
        shown = [panels.picture(working), panels.error_curves(problem, errors, k)]
        label = _("Distance from ({q}) to neighbour {k}", q=", ".join(map(fmt, probe)), k=k)
        newest = working.distance(near.rows[-1], in_own_units=True)
        worked = [replace(newest, label=label, ask=problem.task == "classification"), working.answer()]
        return Frame(
            shown,
            _caption(working, errors),
            worked,
            _pick(problem, model, near),
            unsolved=lambda: [panels.unvoted(working)],
        )

    notes = k_notes(problem, settings)
    if not panels.has_equal_scales(problem):
        notes.append(_("The axes have very different scales, so the ball looks stretched."))
    start = min(settings.n_neighbors, most)
    return Scene.sweeping(
        "n_neighbors",
        range(1, most + 1),
        start,
        frame,
        notes=notes,
        outline=lambda: outline(working_at(start)),
    )


def _caption(working: Working, errors: sweep.Errors) -> str:
    problem, k = working.problem, working.k
    if problem.task == "regression":
        said = _("k = {k}: the probe's prediction is {value}.", k=k, value=working.near.output[0])
    else:
        said = working.outcome()
    if not len(errors.held_out):
        return said
    best = int(errors.held_out.argmin())
    now, lowest = (f"{error:.1%}" if problem.classes else error for error in errors.held_out[[k - 1, best]])
    return (
        said + " " + _("Held-out error: {now}. Its lowest is {lowest}, at k = {k}.", now=now, lowest=lowest, k=best + 1)
    )


def _pick(problem: Problem, model: sweep.Model, near: Neighborhood) -> Pick | None:
    if problem.task == "regression" or not 2 <= len(near.output) <= 6:
        return None
    names = [short(problem.classes[k]) for k in sweep.voted_on(problem)]
    right = leaders(near.output)
    prompt = _("Which class wins with k = {k}? Of equally distant rows, take the earlier.", k=model.n_neighbors)
    return Pick(prompt, names, right)


def code(problem: Problem, settings: Settings) -> str:
    return neighbours_script(problem, settings, sweep.probe(problem, settings))


VIEW = View(
    id="probe",
    title=N_("Choosing k"),
    question=N_("How does KNN predict, and how should k be chosen?"),
    needs=Needs(task="either", features={"classification": 2, "regression": (1, 2)}, holdout=True, max_rows=3000),
    default_data=_MOONS,
    controls=(*CONTROLS, probe_control()),
    tries=(
        Try(
            N_("Trust one neighbour"),
            N_("Each training row is its own neighbour: no training error, but more held-out error than at k = 7."),
            {"n_neighbors": 1},
            data=_MOONS,
        ),
        Try(
            N_("Grams against millimetres"),
            N_("Unscaled, body mass decides who is near. Standardise, and the held-out error falls by over half."),
            {"scale": False, "probe": (51.0, 3500.0)},
            data=DataChoice("penguins", drawn=("bill_length_mm", "body_mass_g")),
        ),
        Try(
            N_("A diamond of neighbours"),
            N_("The Manhattan ball is a diamond, and it holds other rows than the Euclidean circle does."),
            {"metric": "manhattan", "n_neighbors": 20},
            data=_MOONS,
        ),
        Try(
            N_("Predict a number"),
            N_("The prediction is a mean weighted by 1 / distance, so it meets every training point."),
            {"weights": "distance"},
            data=DataChoice("sine", n=60, task="regression"),
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.NEIGHBOURS,
    explanation=N_(
        "**KNN** finds the $k$ training rows nearest to the probe, and takes their **majority vote**, or the mean of "
        "their targets. Choose $k$ by held-out error or cross-validation. A small $k$ follows the noise and "
        "**overfits**, and a large $k$ blurs real structure and **underfits**. The training error flatters, since each "
        "row is its own nearest neighbour.\n\n"
        "The **distance metric** sets the ball's shape. A column with large numbers drowns the others unless they are "
        "**standardised**. Of equally distant rows the earlier is taken, and a tied vote goes to the first class."
    ),
    paper=Try(
        "",
        "",
        {"scale": False, "n_neighbors": 3, "probe": (6.0, 3.0)},
        data=DataChoice("paper-points", noise=0.3),
    ),
)
