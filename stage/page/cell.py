"""Share's “Copy as a notebook cell”."""

from byhand.homework.cell import cell_for, written_out
from byhand.i18n import _, say
from byhand.lab.run import USER_ERRORS, Run
from byhand.lab.script import literal

from .. import labs
from ..state import State
from ..uploads import Upload

CELL = "cell"  # the page has the cell while this fold is open


def cell(state: State, run: Run) -> dict[str, str]:
    upload = labs.upload_of(state, run.setup.lab)
    imports, table, remark = "import byhand\n\n", "", ""
    if upload and run.is_on_upload:
        if _reads_the_same(upload):
            table, remark = literal(upload.name), _("Put “{name}” beside the notebook.", name=upload.name)
        elif frame := written_out(upload.table):
            imports, table = f"import byhand\nimport pandas as pd\n\nbyhand_table = {frame}\n", "byhand_table"
            remark = _("It contains your table.")
        else:
            table = literal(name := f"{run.setup.lab.id}.json")
            remark = _("For your table, save the experiment beside the notebook as “{name}”.", name=name)
    try:
        return {"source": imports + cell_for(run, labs.step_of(state, run), table), "remark": remark}
    except USER_ERRORS as error:
        return {"source": "", "remark": say(error)}


def _reads_the_same(upload: Upload) -> bool:
    """Whether Python would get this table from the file alone. Other encodings are guessed by the browser's locale."""
    source = upload.source
    if not source or source.is_typed or source.options or upload.corrections:
        return False
    return upload.as_read.reading.encoding in (None, "", "utf-8", "utf-8-sig")
