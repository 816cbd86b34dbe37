"""What the player says that it runs through. A sweep needs none: it shows its control's value."""

from byhand.i18n import N_

STEP = N_("step {step} of {last}")
ROUND = N_("round {step} of {last}")
ITERATION = N_("iteration {step} of {last}")
TABLE_ROW = N_("row {step} of {last}")
COLUMN = N_("column {step} of {last}")
TREE = N_("tree {step} of {last}")
SPLIT = N_("split {step} of {last}")
MERGE = N_("merge {step} of {last}")
LINE = N_("line {step} of {last}")
