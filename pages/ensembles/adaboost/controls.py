"""The data and the controls that the views share."""

from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, LogScale, probe_control

from ..needs import drawn_needs

NEEDS = drawn_needs("classification")
EXAMPLE = DataChoice("moons", n=100, noise=0.15)
BOOSTING = (
    Count("n_estimators", N_("Rounds"), 10, 1, 200, rewinds=True),
    Choice(
        "criterion",
        N_("The stump minimises"),
        "gini",
        {
            "gini": N_("Gini (scikit-learn)"),
            "error": N_("Weighted error (textbook)"),
            "two-sided": N_("Weighted error, and its sides differ"),
        },
        help=N_("By default each side votes for its heavier class, so both may vote alike."),
    ),
    Choice(
        "weights",
        N_("The stump is given"),
        "reweight",
        {"reweight": N_("The weights"), "resample": N_("A weighted draw")},
    ),
    LogScale("learning_rate", N_("η, the learning rate"), 1.0, 0.05, 1, advanced=True),
    Choice(
        "say",
        N_("α and the new weights"),
        "half",
        {"half": N_("With ½, all rows change (Li Hang)"), "whole": N_("No ½, only wrong rows rise (SAMME)")},
        advanced=True,
    ),
)
CONTROLS = (*BOOSTING, probe_control())
