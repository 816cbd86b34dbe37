"""The code behind this topic's steps."""

from byhand.engine.ensembles.bagging import forest_steps
from byhand.engine.ensembles.gbdt import gradient_boosting_steps
from byhand.engine.ensembles.reweighting import adaboost_steps
from byhand.engine.ensembles.second_order import xgboost_steps
from byhand.engine.ensembles.stacking import stacking_steps
from byhand.i18n import N_
from byhand.lab.tracing import Algorithm, Moment, Trace


def _last_tree(trace: Trace, step: int) -> Moment:
    """The fit ends with the round whose tree is on show."""
    call = trace.of(xgboost_steps)
    return call.set("w" if step else "h", len(call.yields)).since("t")


FOREST = Algorithm(forest_steps, hiding=("root", "yield.b"))
ADABOOST = Algorithm(adaboost_steps, hiding=("G",), note=N_("The code's α always has the factor ½."))
GBDT = Algorithm(gradient_boosting_steps, hiding=("tree", "yield.m"))
XGBOOST = Algorithm(xgboost_steps, hiding=("f", "yield.m"))
XGBOOST_TREE = Algorithm(
    xgboost_steps,
    at=_last_tree,
    note=N_("One call makes all of this tree's splits. G, H and w are 0 but at its leaves."),
)
STACKING = Algorithm(stacking_steps)
