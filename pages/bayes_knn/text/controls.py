"""What both views of the spam filter ask for."""

from byhand.i18n import N_
from byhand.lab import DataChoice, Needs, Text

MESSAGE = Text(
    "message", N_("Type a message"), "", on_data=True, help=N_("Left empty, a message from the data is used.")
)
NEEDS = Needs(
    task="classification",
    features=None,
    text="documents",
    two_classes=True,
    or_all_classes=True,
    holdout=True,
    editable=False,
    max_rows=8000,
)
MESSAGES = DataChoice("messages-en")
