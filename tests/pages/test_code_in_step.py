"""Every view that steps an algorithm shows its code, each step points at lines, and the values are the working's."""

import numpy as np
import pytest

from byhand.lab.derivation import Proof
from byhand.lab.run import Run, Setup
from byhand.lab.tracing.follower import Follower
from byhand.pages import every_lab
from byhand.stage.listing import code_wire
from tests.support import build, leading

LABS = every_lab()
VIEWS = {f"{lab.id}/{view.id}".rstrip("/"): (lab, view) for lab in LABS.values() for view in lab.views}
COVERED = [name for name, (_lab, view) in VIEWS.items() if view.algorithm]

# A derivation needs no entry: its steps are the lines of its proof.
WITHOUT_CODE = {
    "each step is a whole fit, for another value of a setting": """
        collinearity/swing collinearity/remedies collinearity/paths features/polynomial features/spline
        features/piecewise features/log features/interaction margins logistic/paths kernels/boundary fragility/outlier
        fragility/units fragility/missing prune/limits forest/correlation choose-k/compare choose-k/silhouette
        mixture/kmeans bayes/duplicate dimensions outliers/line outliers/centre shapes pca/scalingdbscan/radius
    """,
    "a formula is taken at another value, or term by term": """
        likelihood collinearity/exact kl/triangle kl/gradient rl/rlhf kernels/trick kernels/gram kernels/size
        kernels/lift codes/entropy mutual-information/columns mutual-information/table text/underflow rl/clip
        pca/turn pca/svd
        metrics/threshold metrics/cost metrics/pairs metrics/rare metrics/matrix metrics/labels
    """,
    "the steps are parts of one finished fit, or of a solution on paper": """
        fit/solve fit/guess fit/projection fit/table fit/normal diagnose/coefficients diagnose/residuals
        collinearity/measure logistic/score logistic/odds dual/widest dual/derive dual/exercise multiclass
        families/rules
    """,
    "a simulation": "diagnose/simulate diagnose/gauss_markov bias-variance mixture/sample",
    "several runs side by side, each of which has a view with its code": """
        kmeans/restarts families/compare descent/race descent/rate descent/scaling perceptron/svm
        validation/spread validation/selection
    """,
}

# At each step that sets one of these, one of the step's worked results is among its entries.
AGREEING = {
    "kmeans/steps": "step.inertia yield.inertia",
    "mixture/steps": "params.weights",
    "em/coins": "params.pi posterior.log_likelihood next_posterior.log_likelihood",
    "em/hmm": "params.transmat next_posterior.log_likelihood",
    "em/forward": "log_alpha_1 log_next log_earlier",
    "em/viterbi": "log_delta_1 log_next",
    "hierarchical/matrix": "D_AB",
    "pca/steps": "S",
    "pca/variance": "yield.cumulative",
    "adaboost/weights": "e alpha Z",
    "gbdt/fits": "c",
    "xgboost/table": "g h w y_next",
    "grow/regions": "gain",
    "families/one": "best_score",
    "prune/ccp": "alpha",
    "codes/huffman": "yield.weight",
    "kl/fit": "kl",
    "validation/folds": "E E_mean",
    "validation/tuning": "E E_mean",
    "metrics/roc": "TPR FPR precision",
    "rl/entropy": "yield.kl",
    "gradient": "J",
    "logistic/descent": "J",
    "perceptron/primal": "w b",
    "perceptron/dual": "b",
    "dual/smo": "eta",
    "bayes/table": "prior.probabilities yield.probabilities",
    "knn/probe": "mean",
    "knn/kdtree": "d gap",
}


def runs_of(name):
    lab, view = VIEWS[name]
    own = Run(Setup(lab, {"mode": view.id} if view.id else {}))
    return [own, *(Run(Setup.of(lab, view.opened_by(preset))) for preset in view.tries)]


def results_of(frame):
    return np.concatenate([[], *(np.ravel(line.result) for line in frame.worked if line.result is not None)])


def compared(run, labels):
    follower = Follower(run, run.view.algorithm)
    for step in run.scene.playlist[:12]:
        results = results_of(run.scene.frame(step))
        for held in follower.stretch(step).held:
            if held.is_set and held.label in labels and held.value.is_whole:
                entries = held.value.entries.astype(float)
                entries = np.exp(entries) if held.label.startswith("log_") else entries
                yield step, held.label, np.isclose(entries[:, None], results, rtol=1e-7, atol=1e-12).any()


def test_a_view_that_steps_has_its_code_or_a_reason():
    excused = {name for names in WITHOUT_CODE.values() for name in names.split()}
    assert excused <= VIEWS.keys() - set(COVERED)
    others = {name: runs_of(name)[0] for name in VIEWS.keys() - excused - set(COVERED)}
    stepping = [name for name, run in others.items() if len(run.scene.steps) > 1]
    assert not [name for name in stepping if not any(isinstance(one, Proof) for one in leading(others[name]).panels)]


@pytest.mark.parametrize("name", COVERED)
def test_every_step_points_at_lines(name):
    for run in runs_of(name):
        follower, steps = Follower(run, run.view.algorithm), run.scene.playlist
        if len(steps) == 1:
            continue  # such as the picture of why there is no hard margin
        for step in steps[:3] if follower.algorithm.in_frames else steps:
            listing, own = code_wire(follower, step)
            assert set(own["lit"]) & {line["number"] for line in listing["lines"]}, step


@pytest.mark.parametrize("name", AGREEING)
def test_the_values_are_those_of_the_working(name):
    wanted = set(AGREEING[name].split())
    found = [one for run in runs_of(name) for one in compared(run, wanted)]
    assert not [(step, label) for step, label, agrees in found if not agrees]
    assert {label for _step, label, _agrees in found} == wanted


@pytest.mark.parametrize(
    ("name", "settings", "step", "function", "label"),
    [
        ("kmeans/steps", {"init": "plus-plus"}, 2, "plus_plus_steps", "D2"),
        ("logistic/descent", {"solver": "newton"}, 2, "newton_steps", "yield.theta"),
        ("families/one", {"family": "cart"}, 2, "grow", "gain"),
        ("em/viterbi", {"sequence": "red white " * 6, "length": 12}, 20, "viterbi", "log_delta"),
    ],
)
def test_a_setting_can_lead_to_other_code(name, settings, step, function, label):
    lab, view = VIEWS[name]
    stretch = Follower(build(lab, mode=view.id, **settings), view.algorithm).stretch(step)
    assert stretch.source.tree.name == function
    assert label in [held.label for held in stretch.held if held.is_set]
