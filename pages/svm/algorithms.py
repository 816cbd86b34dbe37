"""The code behind this topic's steps."""

from byhand.engine.linear.descent import descent_steps
from byhand.engine.svm.descent import newton_steps
from byhand.engine.svm.smo import smo_steps
from byhand.engine.svm.working_sets import working_set_steps
from byhand.i18n import N_
from byhand.lab.tracing import YIELD, Algorithm, Moment, Trace

_WITHOUT_B = N_("The code's E leaves out b, which cancels in every difference.")
_SEARCH = ("worst.i", "worst.slopes", "pair.slope", "pair.curvature", "pair.room", "pair.move")


def _descent(trace: Trace, step: int) -> Moment:
    """A step of gradient descent ends on the new J. Newton's loop yields a step's record only in its next pass."""
    if trace.all_of(descent_steps):
        return trace.of(descent_steps).set("J", step + 1)
    return trace.of(newton_steps, call=-1).set("move", step + 1).with_record(step + 1)


def _stage(trace: Trace, step: int) -> Moment:
    """Three to a pair: choosing it, moving it, and the new errors. The call itself has set α and E once."""
    call = trace.of(smo_steps, call=-1)
    done, stage = divmod(step - 1, 3)
    return call.set("eta", done + 1) if stage == 0 else call.set("alpha" if stage == 1 else "E", done + 2)


DESCENT = Algorithm(
    descent_steps,
    newton_steps,
    at=_descent,
    note=N_("Newton's method standardises the columns. What is yielded is in the working's units."),
)
SMO = Algorithm(working_set_steps, smo_steps, until=YIELD, first=0, call=-1, hiding=_SEARCH, note=_WITHOUT_B)
SMO_BY_STAGES = Algorithm(smo_steps, at=_stage, hiding=_SEARCH, note=_WITHOUT_B)
