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


FOREST = Algorithm(forest_steps)
ADABOOST = Algorithm(adaboost_steps)
GBDT = Algorithm(gradient_boosting_steps)
XGBOOST = Algorithm(xgboost_steps)
XGBOOST_TREE = Algorithm(xgboost_steps, at=_last_tree, note=N_("One call makes all of this tree's splits."))
STACKING = Algorithm(stacking_steps)
