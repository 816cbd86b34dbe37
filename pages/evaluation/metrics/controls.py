"""The settings and the data that several views share."""

from byhand.i18n import N_
from byhand.lab import Choice, DataChoice, FromData, Matrix, Needs, Number, Position, Switch, Text

from .positive import positive_first

MOST_ROWS = 20_000

SCORES = Needs(
    task="classification", features=1, two_classes=True, takes_score=True, editable=False, max_rows=MOST_ROWS
)
SCREENING = DataChoice("screening")

THRESHOLD = Position(
    "threshold", N_("Threshold"), help=N_("A row is predicted positive if its score is at least this.")
)
POSITIVE = FromData("positive", N_("Positive class"), None, positive_first)
NEGATED = Switch(
    "negated",
    N_("A low score means positive"),
    False,
    clears=(THRESHOLD.name,),
    help=N_("The score is then minus the column."),
)
SIDES = (POSITIVE, NEGATED)

BETA = Number("beta", N_("β of the F score"), 1.0, 0.1, 5, 0.1, help=N_("Recall counts β times as much as precision."))
MACRO_F = Choice(
    "macro_f",
    N_("Macro F score"),
    "mean",
    {"mean": N_("mean of the classes' F"), "harmonic": N_("from macro P and R")},
    help=N_("scikit-learn takes the mean. Zhou Zhihua works it from macro precision and macro recall."),
)

MATRIX = Matrix("matrix", N_("Confusion matrix"), ((54.0, 5.0, 1.0), (6.0, 22.0, 2.0), (4.0, 3.0, 3.0)), most=12)
ROWS_ARE = Choice(
    "rows_are", N_("A row of it is"), "actual", {"actual": N_("an actual class"), "predicted": N_("a predicted class")}
)
CLASS_NAMES = Text("class_names", N_("Names of the classes"), "", help=N_("With commas between them."))
POSITIVE_ROW = Choice(
    "positive_row",
    N_("Of two classes, the positive is"),
    "first",
    {"first": N_("the first"), "second": N_("the second (scikit-learn)")},
    advanced=True,
)
