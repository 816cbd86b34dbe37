"""The code behind this topic's steps."""

from byhand.engine.components.pca import component_steps, pca_steps
from byhand.i18n import N_
from byhand.lab.tracing import Algorithm, Moment, Trace


def _stage(trace: Trace, step: int) -> Moment:
    """One call finds the eigenvalues and the directions together."""
    if step <= 3:
        return trace.of(pca_steps).yielded(step)
    if step == 4:
        return trace.of(component_steps).round(1)
    return trace.of(pca_steps).end.alone()


PCA_STEPS = Algorithm(
    pca_steps,
    component_steps,
    at=_stage,
    hiding=("by_svd",),
    note=N_("Fitting ends with the directions. Scores come from transform, and rebuilt rows from inverse_transform."),
)
COMPONENTS = Algorithm(component_steps)
