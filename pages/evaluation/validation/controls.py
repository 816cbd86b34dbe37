"""The settings that the views share."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import Choice, Count, Needs, Number, Switch

# Gaps stay, so that each round fills them from its own training rows.
NEEDS = Needs(
    task="either", features=None, text="one-hot", keep_missing=True, editable=False, max_rows=200, max_width=40
)

SCHEMES = {
    "hold-out": N_("hold-out"),
    "k-fold": N_("k-fold"),
    "stratified": N_("stratified k-fold"),
    "leave-one-out": N_("leave-one-out"),
    "bootstrap": N_("bootstrap"),
}
FOLDED = ("k-fold", "stratified")
SHUFFLED = ("hold-out", *FOLDED)
MODELS = {
    "knn": N_("nearest neighbours"),
    "linear": N_("least squares, or LDA"),
    "baseline": N_("mean, or commonest class"),
}

SCHEME = Choice("scheme", N_("Way to split the rows"), "k-fold", SCHEMES, rewinds=True)
FOLDS = Count("n_splits", N_("Number of folds"), 5, 2, 20)
TEST_SIZE = Number("test_size", N_("Share that is tested"), 0.3, 0.05, 0.95, 0.05)
SAMPLES = Count("samples", N_("Bootstrap samples"), 10, 1, 20)
SEED = Count("random_state", N_("Seed of the draws"), 0, 0, 999)
MODEL = Choice("model", N_("Model"), "knn", MODELS)
ANY_NEIGHBOURS = Count("n_neighbors", N_("Neighbours k"), 3, 1, 25)
NEIGHBOURS = replace(ANY_NEIGHBOURS, when={"model": "knn"})
ANY_STANDARDISE = Switch(
    "standardise",
    N_("Standardise the columns"),
    True,
    help=N_("Each round takes the means and standard deviations from its own training rows."),
    advanced=True,
)
STANDARDISE = replace(ANY_STANDARDISE, when={"model": "knn"})
